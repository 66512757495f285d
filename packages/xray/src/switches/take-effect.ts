// Once the marks are saved: applies them to the running pi, and tells the user.
import { hasTrustRequiringProjectResources } from "@earendil-works/pi-coding-agent";
import type { Watch } from "@pi-lean/core/inventory";
import { cutText, plural } from "@pi-lean/core/text";
import { tell, terminalText } from "@pi-lean/core/ui";
import type { Report } from "../measure/build-report.ts";
import type { XrayHost } from "../measure/host.ts";
import type { DeferralSwitch, Switch } from "../measure/switches.ts";
import type { DeferralChange } from "../on-demand/deferrals.ts";
import { noteChangedTools } from "../tools/note-changed-tools.ts";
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

/**
 * The reload that each loaded instance of xray is waiting to make. A reload waits for an open view, whose marks it would
 * lose. Changes that are saved in the meantime share that one reload, and add their notices to it.
 */
const pendingReloads = new WeakMap<Watch, { view?: Promise<unknown>; notices: string[] }>();

export function pendingReloadOf(watch: Watch) {
	const pendingReload = pendingReloads.get(watch) ?? { notices: [] };
	pendingReloads.set(watch, pendingReload);
	return pendingReload;
}

function newStateOf({ kind, enabled }: Switch): string {
	if (kind === "deferral") return enabled ? "deferred" : "no longer deferred";
	return enabled ? "off" : "on";
}

/** The marked deferrals, in the form that the session records. */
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
	const needsTrust = scope === "project" && !report.hasAskedForTrust && hasTrustRequiringProjectResources(cwd);
	return [
		`xray: ${plural(marks.size, "change")} saved in ${files.join(" and ")}: ${cutText(names, MAX_NAMES_CHARS)}.`,
		when === "now" ? `It ${describeEffect(marks, report)}.` : `From the next conversation it ${effect.headline}.`,
		(when === "now" || mustWaitForNextConversation(effect, report)) && describePrice(effect, [], report),
		describeLosses(marks),
		needsTrust && "These switches count only in a project that you trust, and pi will ask about this one.",
	]
		.filter(Boolean)
		.join(" ");
}

async function reloadWhenIdle(saved: string, { ctx, watch }: XrayHost): Promise<void> {
	const { ui, mode } = ctx;
	if (!ctx.isIdle()) tell(ctx, `${saved} pi reloads when the reply has ended.`);
	else if (mode !== "tui") tell(ctx, saved);
	const pendingReload = pendingReloadOf(watch);
	if (pendingReload.notices.push(saved) > 1) return;
	try {
		while (!ctx.isIdle() || pendingReload.view) await Promise.all([ctx.waitForIdle(), pendingReload.view]);
		await ctx.reload();
		// The reload has cleared the TUI's notices, and made `ctx` stale.
		if (mode === "tui") ui.notify(terminalText(pendingReload.notices.join("\n")));
	} finally {
		pendingReload.notices = [];
	}
}

/** `extraNotice` is appended to the notice. */
export async function takeEffect(
	wanted: SavedSwitches,
	report: Report,
	host: XrayHost,
	extraNotice = "",
): Promise<void> {
	const saved: SavedSwitches = mustWaitForNextConversation(effectOf(wanted.marks, report), report)
		? { ...wanted, when: "next conversation" }
		: wanted;
	const { ctx, tools, onDemand, watch } = host;
	const notice = [describeSaved(saved, report, ctx.cwd), extraNotice].filter(Boolean).join("\n");
	if (saved.when !== "now") return tell(ctx, notice);
	const marks = [...saved.marks];
	const deferralChange = deferralChangeOf(saved.marks);
	if (deferralChange) onDemand.apply(deferralChange, ctx);
	if (marks.some(({ kind }) => kind !== "tool" && kind !== "deferral")) return reloadWhenIdle(notice, host);
	for (const mark of marks) if (mark.kind === "tool") tools.set(mark.pattern ?? mark.name, !mark.enabled);
	onDemand.refresh(ctx);
	noteChangedTools(watch);
	tell(ctx, notice);
}
