// Some advice names a command of another package. That command runs only if the package is installed.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { readJsonFile } from "@pi-lean/core/settings";
import { fieldsOf, shellWord } from "@pi-lean/core/text";
import type { Advice, PackageName } from "./advise.ts";

/** The clone of pi-lean that this code runs from, if it does. */
function findClone(): string | undefined {
	for (let folder = dirname(fileURLToPath(import.meta.url)); dirname(folder) !== folder; folder = dirname(folder))
		if (existsSync(join(folder, "tooling", "src", "add.ts"))) return folder;
	return undefined;
}

/** With `~`, a report that is shared does not give the user's name away. A Windows shell does not expand it. */
function asShellPath(folder: string): string {
	if (sep === "\\") return `"${folder}"`;
	const home = join(homedir(), sep);
	return folder.startsWith(home) ? `~/${shellWord(folder.slice(home.length))}` : shellWord(folder);
}

function howToInstall(name: PackageName): string {
	const clone = findClone();
	if (!clone) return `install pi-${name}, which is part of pi-lean`;
	return `install pi-${name}: npm --prefix ${asShellPath(clone)} run add ${name}`;
}

/** Advice to change a package that is no longer installed is dropped. Other advice says how to install the package. */
export const withInstallSteps = (advice: Advice[], isInstalled: (name: PackageName) => boolean): Advice[] =>
	advice.flatMap((each) => {
		if (!each.needs || isInstalled(each.needs)) return each;
		return each.needs === "auto-thinking" ? [] : { ...each, firstStep: howToInstall(each.needs) };
	});

/** For the shell command, which cannot ask pi. */
export function isListedInSettings(name: PackageName, settingsFiles: string[]): boolean {
	const source = new RegExp(String.raw`(?:^|[\\/:])(?:pi-)?${name}(?:@[^\\/]*|[\\/])?$`);
	return settingsFiles.some((file) => {
		try {
			return [readJsonFile(file).packages].flat().some((entry) => source.test(`${fieldsOf(entry).source ?? entry}`));
		} catch {
			// The report names a broken settings file already.
			return false;
		}
	});
}
