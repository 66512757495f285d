// Some advice names a command of another package. That command runs only if the package is installed.
import { readJsonFile } from "@pi-lean/core/settings";
import { fieldsOf } from "@pi-lean/core/text";
import type { Advice, PackageName } from "./advise.ts";

/** An installed package is a copy, and does not know where its clone is. */
const howToInstall = (name: PackageName): string => `install pi-${name}, in a clone of pi-lean: npm run add ${name}`;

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
