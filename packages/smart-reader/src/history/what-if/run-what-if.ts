// The shell command `pi-smart-reader what-if`. in-pi.ts has the same command inside pi.
import { join } from "node:path";
import { parseArgs } from "node:util";
import { agentFolder, sessionFolders, withShellProgress } from "@pi-lean/core/recordings";
import { loadUserConfig } from "@pi-lean/core/settings";
import { messageOf, printable } from "@pi-lean/core/text";
import { CONFIG, PACKAGE_NAME } from "../../state/config.ts";
import { describeWhatIf } from "./describe-what-if.ts";
import { checkPaths, recordedModel, whatIf } from "./what-if.ts";

const complain = (message: string): void => console.error(printable(`${PACKAGE_NAME}: ${message}`));

async function printWhatIf(args: string[]): Promise<void> {
	const { values, positionals } = parseArgs({ args, options: { model: { type: "string" } }, allowPositionals: true });
	checkPaths(positionals);
	const defaults = sessionFolders();
	const paths = positionals.length > 0 ? positionals : defaults.folders;
	const { config, problems } = loadUserConfig(CONFIG, join(agentFolder(), PACKAGE_NAME, "config.json"));
	for (const problem of [...(positionals.length > 0 ? [] : defaults.problems), ...problems]) complain(problem);
	const found = await withShellProgress("Replaying", async (onProgress) => {
		const where = { paths: [...paths, ...defaults.folders], onProgress };
		const otherModel = values.model === undefined ? undefined : await recordedModel(values.model, where);
		return whatIf({ paths, config, otherModel, onProgress });
	});
	console.log(describeWhatIf(found).map(printable).join("\n"));
}

/** Runs `what-if` on the given paths, or else on all of pi's sessions. Returns the exit code. */
export async function runWhatIf(args: string[]): Promise<number> {
	try {
		await printWhatIf(args);
		return 0;
	} catch (error) {
		complain(messageOf(error));
		return 1;
	}
}
