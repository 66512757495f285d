// The shell command.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { agentFolder, sessionFolders, withShellProgress } from "@pi-lean/core/recordings";
import { printable } from "@pi-lean/core/text";
import { loadConfigFrom, PACKAGE_NAME } from "../../state/config.ts";
import { describeWhatIf } from "./describe-what-if.ts";
import { whatIf } from "./what-if.ts";

const complain = (message: string): void => console.error(printable(`${PACKAGE_NAME}: ${message}`));

/** With no path, it takes all of pi's sessions. Returns the exit code. */
export async function runWhatIf(typed: string[]): Promise<number> {
	const missing = typed.find((path) => !existsSync(path));
	if (missing !== undefined) {
		complain(`${missing}: there is no such file or folder`);
		return 1;
	}
	const { folders: paths, problems } = typed.length > 0 ? { folders: typed, problems: [] } : sessionFolders();
	const settings = loadConfigFrom([join(agentFolder(), PACKAGE_NAME, "config.json")]);
	for (const problem of [...problems, ...settings.problems]) complain(problem);
	const found = await withShellProgress("Replaying", (onProgress) => whatIf(paths, settings.config, onProgress));
	if (found.estimates.length === 0) {
		complain(found.skippedFiles[0] ?? `no session with a reply in ${paths.join(", ")}`);
		return 1;
	}
	console.log(describeWhatIf(found).map(printable).join("\n"));
	return 0;
}
