// Packages that are ready to install. They are kept in the clone's dist/, so adding again fetches and builds nothing.
import { cpSync, existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { buildElsewhere, hashSources } from "../setup/build-elsewhere.mjs";
import { ROOT } from "../setup/pnpm.mjs";
import { say } from "./command.mjs";

/**
 * Copies what the package's tarball would hold, and the dependencies that npm would install beside that.
 * @param {string} builtFolder
 * @param {string} target
 */
function assemble(builtFolder, target) {
	const manifest = JSON.parse(readFileSync(join(builtFolder, "package.json"), "utf8"));
	const { name, version, description, license, type, engines, bin, pi, files, dependencies = {} } = manifest;
	const libraries = Object.keys(dependencies).map((library) => `node_modules/${library}`);
	mkdirSync(target, { recursive: true });
	for (const path of [...files, "README.md", "LICENSE", ...libraries])
		cpSync(join(builtFolder, path), join(target, path), { recursive: true, dereference: true });
	const installed = { name, version, private: true, description, license, type, engines, bin, pi };
	writeFileSync(join(target, "package.json"), `${JSON.stringify(installed, null, 2)}\n`);
}

/**
 * Builds those whose sources have changed. Returns the folder of each package.
 * @param {string[]} names
 */
export function buildPackages(names) {
	const folders = new Map(names.map((name) => [name, join(ROOT, "dist", name, hashSources(name))]));
	const missing = [...folders].filter(([, folder]) => !existsSync(folder));
	if (missing.length === 0) return folders;
	const missingNames = missing.map(([name]) => name);
	say(`Building ${missingNames.join(", ")}. The build tools are fetched, and deleted afterwards.`);
	buildElsewhere(missingNames, (name, builtFolder) => {
		rmSync(join(ROOT, "dist", name), { recursive: true, force: true });
		for (const [, folder] of missing.filter(([each]) => each === name)) {
			assemble(builtFolder, `${folder}.unfinished`);
			renameSync(`${folder}.unfinished`, folder);
		}
	});
	return folders;
}
