// Builds packages in a scratch copy of their sources. Only the tools that the build needs are fetched, and none is kept.
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { manifest, pnpm, ROOT } from "./pnpm.mjs";

/** The packages, by the names of their folders. */
export const NAMES = readdirSync(join(ROOT, "packages"))
	.filter((name) => existsSync(join(ROOT, "packages", name, "package.json")))
	.sort();

const COMMON_SOURCES = [
	".npmrc",
	"pnpm-lock.yaml",
	"pnpm-workspace.yaml",
	"tsconfig.base.json",
	"shared",
	"tooling/package.json",
	"tooling/src/build",
];
const NOT_SOURCES = ["node_modules", "dist", "test", "training", ".turbo"];
const HARNESS_LIBRARY = /^(@lydell\/node-pty|@xterm\/headless)$/;
const GRAMMAR = /(^|\/)tree-sitter-/;

/**
 * @param {string} path From the root.
 * @returns {string[]}
 */
function filesIn(path) {
	if (!existsSync(join(ROOT, path))) return [];
	if (!statSync(join(ROOT, path)).isDirectory()) return [path];
	const isWorkspace = existsSync(join(ROOT, path, "package.json"));
	return readdirSync(join(ROOT, path))
		.filter((name) => !(isWorkspace && NOT_SOURCES.includes(name)))
		.sort()
		.flatMap((name) => filesIn(`${path}/${name}`));
}

/** @param {string[]} names */
const sourcesOf = (names) => [...COMMON_SOURCES, ...names.map((name) => `packages/${name}`)].flatMap(filesIn);

/**
 * Changes with any file that the package is built from.
 * @param {string} name
 */
export function hashSources(name) {
	const hash = createHash("sha256");
	for (const file of sourcesOf([name])) hash.update(`${file}\0`).update(readFileSync(join(ROOT, file)));
	return hash.digest("hex").slice(0, 16);
}

/**
 * @param {string} file A package.json.
 * @param {RegExp} unwanted
 */
function dropDependencies(file, unwanted) {
	const { dependencies, ...rest } = JSON.parse(readFileSync(file, "utf8"));
	const wanted = Object.entries(dependencies).filter(([name]) => !unwanted.test(name));
	writeFileSync(file, JSON.stringify({ ...rest, dependencies: Object.fromEntries(wanted) }));
}

/** @param {string} name */
const parsesCode = (name) =>
	"web-tree-sitter" in
	(JSON.parse(readFileSync(join(ROOT, "packages", name, "package.json"), "utf8")).dependencies ?? {});

/**
 * @param {string[]} names
 * @param {(name: string, builtFolder: string) => void} keep Copies what it needs, since the folder is then deleted.
 */
export function buildElsewhere(names, keep) {
	const scratch = mkdtempSync(join(tmpdir(), "pi-lean-build-"));
	const wanted = Object.entries(process.env).filter(([name]) => !/^(NODE_ENV|npm_config_(omit|cache))$/i.test(name));
	// pnpm's cache of metadata stays where it is. It is small, and spares the next build a slow check of the lock file.
	const options = { cwd: scratch, env: { ...Object.fromEntries(wanted), npm_config_cache: join(scratch, ".npm") } };
	try {
		for (const file of sourcesOf(names)) cpSync(join(ROOT, file), join(scratch, file));
		// The root's tools are for testing, and pnpm would install them under any filter. The rest stays as locked.
		// The build is TypeScript, so a Node that cannot run that gets the project's own.
		const devDependencies = process.features.typescript ? {} : { node: manifest.devDependencies.node };
		writeFileSync(join(scratch, "package.json"), JSON.stringify({ private: true, devDependencies }));
		dropDependencies(join(scratch, "tooling/package.json"), HARNESS_LIBRARY);
		if (!names.some(parsesCode)) dropDependencies(join(scratch, "shared/package.json"), GRAMMAR);
		pnpm("install --no-frozen-lockfile --loglevel=error --store-dir .store", options);
		pnpm('--loglevel=error --filter "./packages/*" run build --no-types', options);
		for (const name of names) keep(name, join(scratch, "packages", name));
	} finally {
		rmSync(scratch, { recursive: true, force: true });
	}
}
