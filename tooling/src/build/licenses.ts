import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const PACKAGE_FOLDER = /^(?!\0).*\/(?:node_modules|shared\/grammars)\/((?:@[^/]+\/)?[^/]+)(?=\/)/;

/** Writes the licence of every npm package, or grammar built from one, that one of `files` belongs to. */
export function writeLicenses(target: string, files: string[]): void {
	const folders = new Map<string, string>();
	for (const file of files) {
		const [folder, name] = PACKAGE_FOLDER.exec(file.replaceAll("\\", "/")) ?? [];
		if (folder && name) folders.set(name, folder);
	}
	const sections = [...folders].sort().map(([name, folder]) => {
		const license = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
		if (!license) throw new Error(`${name} is bundled but has no licence file`);
		return `## ${name}\n\n${readFileSync(join(folder, license), "utf8").trim()}\n`;
	});
	writeFileSync(target, ["# Licences of the bundled code\n", ...sections].join("\n"));
}
