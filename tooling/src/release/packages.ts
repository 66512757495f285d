// The release scripts import nothing but Node, so that the job which may publish runs no installed code.
import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

export const ROOT = resolve(import.meta.dirname, "../../..");

export interface Package {
	/** From the root, with forward slashes. */
	folder: string;
	name: string;
	version: string;
}

export const readPackages = (): Package[] =>
	readdirSync(join(ROOT, "packages")).map((each) => {
		const { name, version } = JSON.parse(readFileSync(join(ROOT, "packages", each, "package.json"), "utf8"));
		return { folder: `packages/${each}`, name, version };
	});

export function fail(message: string): never {
	console.error(message);
	process.exit(1);
}
