// The release scripts import nothing but Node, so that Changesets is the only installed code in the job which may publish.
import { globSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "../../..");

export interface Package {
	/** From the root, with forward slashes. */
	folder: string;
	name: string;
	version: string;
}

export const readPackages = (): Package[] =>
	globSync("packages/*/package.json", { cwd: ROOT })
		.sort()
		.map((file) => {
			const { name, version } = JSON.parse(readFileSync(join(ROOT, file), "utf8"));
			return { folder: `packages/${basename(dirname(file))}`, name, version };
		});

export function fail(message: string): never {
	console.error(message);
	process.exit(1);
}
