// The bill in a shell, where pi's modules are absent.
import { join } from "node:path";
import { agentFolder, sessionFolders, withShellProgress } from "@pi-lean/core/recordings";
import { printable } from "@pi-lean/core/text";
import { FORMATS, saveCostReport } from "./export/formats.ts";
import type { CostArguments } from "./read-arguments.ts";
import { isListedInSettings, withInstallSteps } from "./summary/install-first.ts";
import { readCost } from "./summary/read-cost.ts";
import { costLines } from "./view/cost-lines.ts";
import { PLAIN_PAGE } from "./view/page.ts";
import { describeScope } from "./view/sentences.ts";

export { COST_ARGUMENTS, type CostArguments, readCostArguments } from "./read-arguments.ts";

export async function printCost({ query, format, output, withPrompts }: CostArguments): Promise<void> {
	const { folders, problems } = sessionFolders();
	const report = await withShellProgress("Reading sessions", (onProgress) =>
		readCost(query, { agentFolder: agentFolder(), folders, onProgress }),
	);
	report.problems.push(...problems);
	const settingsFiles = [agentFolder(), ".pi"].map((folder) => join(folder, "settings.json"));
	report.advice = withInstallSteps(report.advice, (name) => isListedInSettings(name, settingsFiles));
	if (format) {
		const text = FORMATS[format](report, withPrompts);
		return output ? saveCostReport(output, text) : void process.stdout.write(text);
	}
	const lines = costLines(report, { ...PLAIN_PAGE, width: process.stdout.columns || PLAIN_PAGE.width });
	const searched = report.conversations.length === 0 ? [printable(`Searched: ${folders.join(", ")}`)] : [];
	console.log([printable(`pi-tool-stats cost · ${describeScope(report)}`), "", ...lines, ...searched].join("\n"));
}
