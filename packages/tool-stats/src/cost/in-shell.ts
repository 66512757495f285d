// The cost report for the shell command, which runs without pi's modules.
import { join } from "node:path";
import { agentFolder, sessionFolders, withShellProgress } from "@pi-lean/core/recordings";
import { fieldsOf, printable } from "@pi-lean/core/text";
import { readJsonOrEmpty } from "../agent-files.ts";
import { PLAIN_PAGE } from "../screen/page.ts";
import { FORMATS, saveCostReport } from "./export/formats.ts";
import type { CostArguments } from "./read-arguments.ts";
import { readCost } from "./summary/read-cost.ts";
import { costLines } from "./view/cost-lines.ts";
import { describeScope } from "./view/sentences.ts";

export { COST_ARGUMENTS, type CostArguments, readCostArguments } from "./read-arguments.ts";

/** Reads the settings files, since there is no pi to ask. `sessionFolders` has already reported a broken one. */
function isInstalled(name: string): boolean {
	// Such as `npm:pi-xray@1.0.0` or `../packages/xray/`.
	const source = new RegExp(String.raw`(?:^|[\\/:])(?:pi-)?${name}(?:@[^\\/]*|[\\/])?$`);
	const packages = [agentFolder(), ".pi"].flatMap((folder) => readJsonOrEmpty(join(folder, "settings.json")).packages);
	return packages
		.map((entry) => fieldsOf(entry).source ?? entry)
		.some((text) => typeof text === "string" && source.test(text));
}

export async function printCost({ query, format, output, withPrompts }: CostArguments): Promise<void> {
	const { folders, problems } = sessionFolders();
	const report = await withShellProgress("Reading sessions", (onProgress) =>
		readCost(query, { agentFolder: agentFolder(), folders, problems, isInstalled, onProgress }),
	);
	if (format) {
		const text = FORMATS[format](report, withPrompts);
		return output ? saveCostReport(output, text) : void process.stdout.write(text);
	}
	const lines = costLines(report, { ...PLAIN_PAGE, width: process.stdout.columns || PLAIN_PAGE.width });
	const searched = report.conversations.length === 0 ? [printable(`Searched: ${folders.join(", ")}`)] : [];
	console.log([`pi-tool-stats cost · ${describeScope(report)}`, "", ...lines, ...searched].join("\n"));
}
