// Builds the package in the working directory into dist/: ESM, with the core and its libraries bundled in.
import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { build, type InlineConfig, type Rolldown } from "tsdown";
import * as z from "zod/mini";
import { copyGrammars } from "./grammars.ts";
import { writeLicenses } from "./licenses.ts";
import { hostModules, writePiEntry } from "./pi-entry.ts";

const Dependencies = z._default(z.record(z.string(), z.string()), {});
const Manifest = z.object({ name: z.string(), dependencies: Dependencies, peerDependencies: Dependencies });

const manifest = z.parse(Manifest, JSON.parse(readFileSync("package.json", "utf8")));
const hosts = Object.keys(manifest.peerDependencies);
const bundledFiles = new Set<string>();
const library = ["src/index.ts", "src/cli.ts"].filter((file) => existsSync(file));

/** How source names the entry of a worker. */
const WORKER_URL = /new URL\("(\.\/[\w-]+-worker\.ts)", import\.meta\.url\)/;
/** The bundle of each worker's entry. The extension and the library share it. */
const builtWorkers = new Map<string, string>();

/** A worker is built alone, so that it shares no chunk with code that needs pi's modules. */
async function buildWorker(path: string): Promise<string> {
	// Given by itself, a path such as `pi-lean (1)/…` would be taken for a glob.
	const entry = { [basename(path, ".ts")]: path };
	const outputOptions = { entryFileNames: "[name]-[hash].js" };
	const { bundles } = await build({ ...common, entry, clean: false, dts: false, hash: "content", outputOptions });
	const built = bundles.flatMap(({ chunks }) => chunks).find((chunk) => chunk.type === "chunk" && chunk.isEntry);
	if (!built) throw new Error(`${path} gave no bundle`);
	return built.fileName;
}

/** Builds the workers that a package's code names, and only those, and points that code at their bundles. */
const workers: Rolldown.Plugin = {
	name: "workers",
	async transform(code, id) {
		const [, path] = WORKER_URL.exec(code) ?? [];
		if (!path) return null;
		const entry = resolve(dirname(id), path);
		const fileName = builtWorkers.get(entry) ?? (await buildWorker(entry));
		builtWorkers.set(entry, fileName);
		return code.replace(WORKER_URL, `new URL("./${fileName}", import.meta.url)`);
	},
};

const common: InlineConfig = {
	config: false,
	platform: "node",
	target: "node20",
	fixedExtension: false,
	shims: true,
	logLevel: "warn",
	deps: { onlyBundle: false },
	inputOptions: {
		preserveEntrySignatures: "allow-extension",
		// jsonc-parser's formatter, which is not used, would build 1,200 strings at each start.
		treeshake: { moduleSideEffects: [{ test: /jsonc-parser/, sideEffects: false }] },
		// `module` first: the UMD build that some libraries name as `main` hides its imports from a bundler.
		resolve: { conditionNames: ["pi-lean-bundle", "import", "node", "default"], mainFields: ["module", "main"] },
	},
	plugins: [
		hostModules(manifest.name, hosts),
		workers,
		{
			name: "note-bundled-files",
			renderChunk(_code, chunk) {
				for (const file of chunk.moduleIds) bundledFiles.add(file);
			},
		},
	],
};

// The extension is built alone, so that what pi's start-up needs can go into one file: each file costs time.
await build({
	...common,
	entry: "src/extension.ts",
	dts: false,
	// Node never loads one URL twice, so it is the hash in each name that lets pi's /reload see a rebuild.
	hash: "content",
	outputOptions: {
		entryFileNames: "[name]-[hash].js",
		comments: { jsdoc: false, annotation: false },
		codeSplitting: { groups: [{ name: "start", tags: ["$initial"] }] },
	},
});
if (library.length > 0) {
	const dts = { entry: "src/index.ts", tsconfig: join(import.meta.dirname, "../../../tsconfig.build.json") };
	const needsTypes = library.includes(dts.entry) && !process.argv.includes("--no-types");
	await build({ ...common, entry: library, clean: false, dts: needsTypes && dts });
}
writePiEntry(manifest.name, hosts);
// SQLite's WebAssembly build looks for its binary beside the code that loads it.
for (const loader of [...bundledFiles].filter((file) => basename(file) === "node-sqlite3-wasm.js"))
	copyFileSync(loader.replace(/\.js$/, ".wasm"), "dist/node-sqlite3-wasm.wasm");
const grammars = "web-tree-sitter" in manifest.dependencies ? copyGrammars("dist/grammars") : [];
writeLicenses("dist/THIRD-PARTY-LICENSES.md", [...bundledFiles, ...grammars]);
