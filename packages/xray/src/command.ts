import { writeReport } from "@pi-lean/core/files";
import { messageOf, plural } from "@pi-lean/core/text";
import { tell, terminalText } from "@pi-lean/core/ui";
import { applyMarks } from "./apply.ts";
import { TARGET_KINDS } from "./completions.ts";
import { describeEffect, type Marks } from "./effect.ts";
import type { Host } from "./measure.ts";
import { reportAsJson, reportAsText } from "./plain.ts";
import { buildReport, type Report } from "./report.ts";
import { findTargets } from "./targets.ts";
import { OWN_OFF_QUESTION, turnsXrayOff } from "./view/keys.ts";
import { openView } from "./view/open.ts";

const USAGE = `Use /xray, /xray off|on ${TARGET_KINDS.join("|")} NAME, or /xray json FILE`;

async function reloadAfter(marks: Marks, file: string, report: Report, { ctx }: Host): Promise<void> {
	const saved = `xray: ${plural(marks.size, "change")} saved in ${file}. It ${describeEffect(marks, report)}.`;
	const { ui, mode } = ctx;
	tell(ctx, ctx.isIdle() ? saved : `${saved} pi reloads when the reply has ended.`);
	while (!ctx.isIdle()) await ctx.waitForIdle();
	await ctx.reload();
	// The reload has cleared the TUI's notices, and made `ctx` stale.
	if (mode === "tui") ui.notify(terminalText(saved));
}

async function showView(host: Host): Promise<(() => Promise<void>) | undefined> {
	const report = await buildReport(host);
	if (host.ctx.mode !== "tui") return void tell(host.ctx, reportAsText(report));
	const outcome = await openView(report, host);
	if (outcome === "mcp") host.ctx.ui.setEditorText("/mcp");
	return typeof outcome === "object" ? () => reloadAfter(outcome.marks, outcome.file, report, host) : undefined;
}

async function switchOne(action: string, kind: string, name: string, host: Host) {
	const { ctx } = host;
	const report = await buildReport(host);
	if (report.problem) throw new Error(report.problem);
	const marks = new Set(findTargets(report.resources, kind, name, action === "on"));
	if (marks.size === 0) return void tell(ctx, `xray: ${kind} ${name} is already ${action}.`);
	if (turnsXrayOff(marks, report) && !(await ctx.ui.confirm("xray", OWN_OFF_QUESTION)))
		throw new Error("turning xray itself off was not confirmed");
	const file = await applyMarks(marks, ctx);
	return () => reloadAfter(marks, file, report, host);
}

async function saveJson(typed: string, host: Host): Promise<undefined> {
	const json = reportAsJson(await buildReport(host));
	tell(host.ctx, `xray: wrote ${await writeReport(typed, host.ctx.cwd, json, ["total", "window", "rows"])}`);
}

/** Returns the reload that is still to do, if anything was saved. */
async function act(args: string, host: Host): Promise<(() => Promise<void>) | undefined> {
	if (!args) return showView(host);
	const [, file] = /^json\s+(.+)$/s.exec(args) ?? [];
	if (file) return saveJson(file, host);
	const [, action, kind = "", , name] = /^(on|off)\s+(\w+)\s+(["']?)(.+)\3$/s.exec(args) ?? [];
	if (action && name && TARGET_KINDS.includes(kind)) return switchOne(action, kind, name, host);
	throw new Error(`"${args}" is not a command. ${USAGE}`);
}

export async function runCommand(args: string, host: Host): Promise<void> {
	const reload = await act(args.trim(), host).catch((error: unknown) =>
		tell(host.ctx, `xray: ${messageOf(error)}. Nothing was changed.`, "error"),
	);
	if (reload) await reload();
}
