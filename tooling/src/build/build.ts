// Builds the package in the working directory into dist/: ESM, with the core and its libraries bundled in.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "tsdown";
import * as z from "zod/mini";
import { copyGrammars } from "./grammars.ts";
import { writeLicenses } from "./licenses.ts";
import { hostModules, writePiEntry } from "./pi-entry.ts";

const Dependencies = z._default(z.record(z.string(), z.string()), {});
const Manifest = z.object({ name: z.string(), dependencies: Dependencies, peerDependencies: Dependencies });

const manifest = Manifest.parse(JSON.parse(readFileSync("package.json", "utf8")));
const hosts = Object.keys(manifest.peerDependencies);
const bundledFiles = new Set<string>();
const hasTypes = existsSync("src/index.ts") && !process.argv.includes("--no-types");

await build({
	config: false,
	entry: ["extension", "index", "cli"].map((name) => `src/${name}.ts`).filter((file) => existsSync(file)),
	platform: "node",
	target: "node20",
	fixedExtension: false,
	shims: true,
	logLevel: "warn",
	deps: { onlyBundle: false },
	dts: hasTypes && { entry: "src/index.ts", tsconfig: join(import.meta.dirname, "../../../tsconfig.build.json") },
	inputOptions: {
		// `module` first: the UMD build that some libraries name as `main` hides its imports from a bundler.
		resolve: { conditionNames: ["pi-lean-bundle", "import", "node", "default"], mainFields: ["module", "main"] },
	},
	// Node never loads one URL twice, so it is the hash in the name that lets pi's /reload see a rebuild.
	outputOptions: { entryFileNames: ({ name }) => (name === "extension" ? "[name]-[hash].js" : "[name].js") },
	plugins: [
		hostModules(manifest.name, hosts),
		{
			name: "note-bundled-files",
			renderChunk(_code, chunk) {
				for (const file of chunk.moduleIds) bundledFiles.add(file);
			},
		},
	],
});
writePiEntry(manifest.name, hosts);
const grammars = "web-tree-sitter" in manifest.dependencies ? copyGrammars("dist/grammars") : [];
writeLicenses("dist/THIRD-PARTY-LICENSES.md", [...bundledFiles, ...grammars]);
