// Once the marks are saved: applies them to the running pi, and tells the user.
import { hasTrustRequiringProjectResources } from "@earendil-works/pi-coding-agent";
import { noteChangedTools } from "@pi-lean/core/inventory";
import { cutText, plural } from "@pi-lean/core/text";
import { tell, terminalText } from "@pi-lean/core/ui";
import type { Report } from "../measure/build-report.ts";
import type { XrayHost } from "../measure/host.ts";
import { type DeferralSwitch, isToolOrDeferral, type Switch } from "../measure/switches.ts";
import { nonEmpty } from "../non-empty.ts";
import type { DeferralChange } from "../on-demand/deferrals.ts";
import { describeEffect, describeLosses, effectOf } from "./describe-effect.ts";
import { describePrice, mustWaitForNextConversation } from "./describe-price.ts";
import type { Marks, Scope } from "./marks.ts";

const MAX_NAMES_CHARS = 200;

export interface SavedSwitches {
	marks: Marks;
	scope: Scope;
	files: string[];
	when: "now" | "next conversation";
}

function newStateOf({ kind, enabled: wasOn }: Switch): string {
	if (kind === "deferral") return wasOn ? "deferred" : "no longer deferred";
	return wasOn ? "off" : "on";
}

/** The marked deferrals, as the session records them. A switch that was `enabled` before the mark is deferred now. */
function deferralChangeOf(marks: Marks): DeferralChange | undefined {
	const deferrals = [...marks].filter((mark) => mark.kind === "deferral");
	const tableOf = (of: DeferralSwitch["of"]) =>
		Object.fromEntries(
			deferrals.filter((each) => each.of === of).map(({ name, pattern = name, enabled }) => [pattern, enabled]),
		);
	return deferrals.length > 0 ? { version: 1, tools: tableOf("tool"), skills: tableOf("skill") } : undefined;
}

function describeSaved({ marks, files, scope, when }: SavedSwitches, report: Report, cwd: string): string {
	const names = [...marks].map((mark) => `${mark.name} ${newStateOf(mark)}`).join(", ");
	const effect = effectOf(marks, report);
	const needsTrust = scope === "project" && !report.alreadyNeedsTrust && hasTrustRequiringProjectResources(cwd);
	return nonEmpty([
		`xray: ${plural(marks.size, "change")} saved in ${files.join(" and ")}: ${cutText(names, MAX_NAMES_CHARS)}.`,
		when === "now" ? `It ${describeEffect(marks, report)}.` : `From the next conversation it ${effect.headline}.`,
		(when === "now" || mustWaitForNextConversation(effect, report)) && describePrice(effect, [], report),
		describeLosses(marks),
		needsTrust && "These switches count only in a project that you trust, and pi will ask about this one.",
	]).join(" ");
}

async function reloadWhenIdle(notice: string, { ctx, pendingReload }: XrayHost): Promise<void> {
	const { ui, mode } = ctx;
	if (!ctx.isIdle()) tell(ctx, `${notice} pi reloads when the reply has ended.`);
	else if (mode !== "tui") tell(ctx, notice);
	pendingReload.notices.push(notice);
	const isAlreadyWaiting = pendingReload.notices.length > 1;
	if (isAlreadyWaiting) return;
	try {
		while (!ctx.isIdle() || pendingReload.view) await Promise.all([ctx.waitForIdle(), pendingReload.view]);
		await ctx.reload();
		// The reload has cleared the TUI's notices, and made `ctx` stale.
		if (mode === "tui") ui.notify(terminalText(pendingReload.notices.join("\n")));
	} finally {
		pendingReload.notices = [];
	}
}

/** `footnote` is appended to the notice. */
export async function takeEffect(saved: SavedSwitches, report: Report, host: XrayHost, footnote = ""): Promise<void> {
	const { ctx, tools, onDemand, watch } = host;
	const when = mustWaitForNextConversation(effectOf(saved.marks, report), report) ? "next conversation" : saved.when;
	const notice = nonEmpty([describeSaved({ ...saved, when }, report, ctx.cwd), footnote]).join("\n");
	if (when !== "now") return tell(ctx, notice);
	const marks = [...saved.marks];
	const deferralChange = deferralChangeOf(saved.marks);
	if (deferralChange) onDemand.apply(deferralChange, ctx);
	const needsReload = !marks.every(isToolOrDeferral);
	if (needsReload) return reloadWhenIdle(notice, host);
	for (const mark of marks) if (mark.kind === "tool") tools.set(mark.pattern ?? mark.name, !mark.enabled);
	onDemand.refresh(ctx);
	noteChangedTools(watch);
	tell(ctx, notice);
}
