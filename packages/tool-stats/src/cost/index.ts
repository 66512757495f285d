// The bill, inside pi.
import { type ExtensionAPI, type ExtensionContext, getAgentDir } from "@earendil-works/pi-coding-agent";
import { sessionFoldersOf } from "@pi-lean/core/recordings";
import { expandPath, localDay } from "@pi-lean/core/text";
import { tell } from "@pi-lean/core/ui";
import { lastDays } from "../period/period.ts";
import { withProgress } from "../screen/progress.ts";
import { FORMATS, saveCostReport } from "./export/formats.ts";
import { datesOf } from "./export/sections.ts";
import type { CostArguments } from "./read-arguments.ts";
import type { CostReport } from "./summary/build-cost-report.ts";
import { withInstallSteps } from "./summary/install-first.ts";
import type { CostQuery } from "./summary/query.ts";
import { readCost } from "./summary/read-cost.ts";
import { costLines } from "./view/cost-lines.ts";
import { openCostView } from "./view/open-cost-view.ts";
import { PLAIN_PAGE } from "./view/page.ts";
import { describeScope } from "./view/sentences.ts";

export { costAsJson } from "./export/json.ts";
export { COST_ARGUMENTS, readCostArguments, splitWords } from "./read-arguments.ts";
export { MONTH_DAYS, monthlyRate } from "./summary/monthly-rate.ts";
export { briefCostLines } from "./view/cost-lines.ts";

export interface RunningPi {
	pi: ExtensionAPI;
	ctx: ExtensionContext;
}

export const queryForDays = (days: number): CostQuery => ({ period: lastDays(days, localDay(Date.now())) });

export async function readCostInPi(query: CostQuery, { pi, ctx }: RunningPi): Promise<CostReport> {
	const { folders, problems } = sessionFoldersOf(ctx);
	const commands = pi.getCommands().flatMap(({ source, name }) => (source === "extension" ? name : []));
	const report = await withProgress(
		ctx,
		(show) =>
			readCost(query, {
				agentFolder: getAgentDir(),
				folders,
				onProgress: (share) => show(() => `reading sessions ${Math.floor(100 * share)}%`),
			}),
		{ startsQuietly: true },
	);
	const advice = withInstallSteps(report.advice, (name) => commands.includes(name));
	return { ...report, advice, problems: [...report.problems, ...problems] };
}

/** Opens the bill, or writes it to a file if a format is given. */
export async function showCost({ query, format, output, withPrompts }: CostArguments, running: RunningPi) {
	const { ctx } = running;
	const report = await readCostInPi(query, running);
	if (format) {
		const path = output ?? expandPath(`pi-cost-${datesOf(report).replaceAll(" ", "-")}.${format}`, ctx.cwd);
		saveCostReport(path, FORMATS[format](report, withPrompts));
		return tell(
			ctx,
			`tool-stats: wrote ${path}, ${withPrompts ? "with the first words of prompts" : "without prompts"}`,
		);
	}
	if (ctx.mode === "tui") return openCostView(report, ctx);
	tell(ctx, [`tool-stats cost · ${describeScope(report)}`, "", ...costLines(report, PLAIN_PAGE)].join("\n"));
}
