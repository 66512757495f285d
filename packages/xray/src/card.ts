// What /lean shows of this package. It is imported on first use.
import type { Advice } from "@pi-lean/core/lean";
import { plural } from "@pi-lean/core/text";
import { recurringMisses } from "./cache/describe-misses.ts";
import { cacheHistoryOf } from "./cache/list-misses.ts";
import { buildReport } from "./measure/build-report.ts";
import type { XrayHost } from "./measure/host.ts";
import { nonEmpty } from "./non-empty.ts";
import { trimHint } from "./trim/index.ts";

/** Over this share of the window, it is worth looking at what fills the context. */
const FULL_PERCENT = 60;

export function describeState({ pi, tools, onDemand }: XrayHost): string {
	const all = pi.getAllTools();
	const off = all.filter(({ name }) => tools.isOff(name)).length;
	const deferred = all.filter((tool) => !tools.isOff(tool.name) && onDemand.defersTool(tool)).length;
	const counts = [off > 0 && `${plural(off, "tool")} off`, deferred > 0 && `${plural(deferred, "tool")} deferred`];
	return `on, ${nonEmpty(counts).join(", ") || "no tool is off or deferred"}`;
}

export async function adviceFor(host: XrayHost): Promise<Advice | undefined> {
	const { ctx } = host;
	const keepsMissing = "The prompt cache keeps missing, which costs money. See why.";
	if (recurringMisses(cacheHistoryOf(ctx)).length > 0)
		return { urgency: "problem", text: keepsMissing, command: "/xray cache" };
	const hint = await trimHint(await buildReport(host), host);
	if (hint) return { urgency: "saving", text: `${hint}.`, command: "/xray trim" };
	const isFilling = (ctx.getContextUsage()?.percent ?? 0) > FULL_PERCENT;
	return isFilling ? { urgency: "tip", text: "See what fills the context.", command: "/xray" } : undefined;
}
