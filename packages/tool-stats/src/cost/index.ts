// The cost report (the "bill"), as it is read and shown inside pi.
import { type ExtensionAPI, type ExtensionContext, getAgentDir } from "@earendil-works/pi-coding-agent";
import { extensionCommands } from "@pi-lean/core/inventory";
import { sessionFolders } from "@pi-lean/core/recordings";
import { expandPath, localDay } from "@pi-lean/core/text";
import { tell } from "@pi-lean/core/ui";
import { lastDays } from "../period/period.ts";
import { PLAIN_PAGE } from "../screen/page.ts";
import { withProgress } from "../screen/progress.ts";
import { FORMATS, saveCostReport } from "./export/formats.ts";
import { datesOf } from "./export/sections.ts";
import type { CostArguments } from "./read-arguments.ts";
import type { CostReport } from "./summary/build-cost-report.ts";
import type { CostQuery } from "./summary/query.ts";
import { readCost } from "./summary/read-cost.ts";
import { costLines } from "./view/cost-lines.ts";
import { openCostView } from "./view/open-cost-view.ts";
import { describeScope } from "./view/sentences.ts";

export { costAsJson } from "./export/json.ts";
export { COST_ARGUMENTS, readCostArguments, splitWords } from "./read-arguments.ts";
export { briefCostLines } from "./view/cost-lines.ts";

export const MONTH_DAYS = 30;

export interface RunningPi {
	pi: ExtensionAPI;
	ctx: ExtensionContext;
}

export const queryForDays = (days: number): CostQuery => ({ period: lastDays(days, localDay(Date.now())) });

/**
 * The requests per month, and the monthly cost of having one token in all of them. Takes the last month's report, and
 * extrapolates a shorter history. Undefined if there was no request.
 */
export function monthlyRate({ days: [first], time, total, standingTokenCost }: CostReport) {
	if (!first || total.requests === 0) return undefined;
	const months = (localDay(time) - first.day + 1) / MONTH_DAYS;
	return { requests: Math.round(total.requests / months), dollarsPerToken: standingTokenCost / months };
}

export async function readCostInPi(query: CostQuery, { pi, ctx }: RunningPi): Promise<CostReport> {
	const commands = extensionCommands(pi).map(({ name }) => name);
	return withProgress(ctx, "when slow", (show) =>
		readCost(query, {
			...sessionFolders(ctx),
			agentFolder: getAgentDir(),
			isInstalled: (name) => commands.includes(name),
			onProgress: (share) => show(`reading sessions ${Math.floor(100 * share)}%`),
		}),
	);
}

/** Opens the bill, or writes it to a file if a format is given. */
export async function showCost({ query, format, output, withPrompts }: CostArguments, running: RunningPi) {
	const { ctx } = running;
	const report = await readCostInPi(query, running);
	if (format) {
		const path = output ?? expandPath(`pi-cost-${datesOf(report).replaceAll(" ", "-")}.${format}`, ctx.cwd);
		saveCostReport(path, FORMATS[format](report, withPrompts));
		const prompts = withPrompts ? "with the first words of prompts" : "without prompts";
		return tell(ctx, `tool-stats: wrote ${path}, ${prompts}`);
	}
	if (ctx.mode === "tui") return openCostView(report, ctx);
	tell(ctx, [`tool-stats cost · ${describeScope(report)}`, "", ...costLines(report, PLAIN_PAGE)].join("\n"));
}
