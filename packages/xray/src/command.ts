import { writeReport } from "@pi-lean/core/files";
import type { Host, Watch } from "@pi-lean/core/inventory";
import { cutText, messageOf, plural } from "@pi-lean/core/text";
import { tell, terminalText } from "@pi-lean/core/ui";
import { TARGET_KINDS } from "./completions.ts";
import { buildReport, type Report } from "./measure/build-report.ts";
import { addUsage } from "./measure/usage.ts";
import { applyMarks } from "./switches/apply-marks.ts";
import { describeEffect, type Marks } from "./switches/describe-effect.ts";
import { toTurnOn } from "./switches/edit-settings.ts";
import { findTargets } from "./switches/find-targets.ts";
import { OWN_OFF_QUESTION, turnsXrayOff } from "./view/keys.ts";
import { openView } from "./view/open.ts";
import { reportAsJson, reportAsText } from "./view/text-and-json.ts";

const MAX_NAMES_CHARS = 200;
const USAGE = `Use /xray, /xray off|on ${TARGET_KINDS.join("|")} NAME, or /xray json FILE`;

/** A reload would close an open view and lose its marks, and one reload serves every change saved before it. */
const waitingByInstance = new WeakMap<Watch, { view?: Promise<unknown>; notices: string[] }>();

function waitingOf(watch: Watch) {
	const waiting = waitingByInstance.get(watch) ?? { notices: [] };
	waitingByInstance.set(watch, waiting);
	return waiting;
}

async function reloadAfter(marks: Marks, file: string, report: Report, { ctx, watch }: Host): Promise<void> {
	const names = cutText(
		[...marks].map(({ name, enabled }) => `${name} ${enabled ? "off" : "on"}`).join(", "),
		MAX_NAMES_CHARS,
	);
	const saved = `xray: ${plural(marks.size, "change")} saved in ${file}: ${names}. It ${describeEffect(marks, report)}.`;
	const { ui, mode } = ctx;
	if (!ctx.isIdle()) tell(ctx, `${saved} pi reloads when the reply has ended.`);
	else if (mode !== "tui") tell(ctx, saved);
	const waiting = waitingOf(watch);
	if (waiting.notices.push(saved) > 1) return;
	try {
		while (!ctx.isIdle() || waiting.view) await Promise.all([ctx.waitForIdle(), waiting.view]);
		await ctx.reload();
		// The reload has cleared the TUI's notices, and made `ctx` stale.
		if (mode === "tui") ui.notify(terminalText(waiting.notices.join("\n")));
	} finally {
		waiting.notices = [];
	}
}

async function showView(host: Host): Promise<(() => Promise<void>) | undefined> {
	const report = await buildReport(host);
	if (host.ctx.mode !== "tui") {
		await addUsage(report.rows, host.pi);
		return void tell(host.ctx, reportAsText(report));
	}
	const waiting = waitingOf(host.watch);
	const view = openView(report, host).finally(() => delete waiting.view);
	waiting.view = view;
	const outcome = await view;
	if (outcome === "mcp") host.ctx.ui.setEditorText("/mcp");
	return typeof outcome === "object" ? () => reloadAfter(outcome.marks, outcome.file, report, host) : undefined;
}

async function switchOne(action: string, kind: string, name: string, host: Host) {
	const { ctx } = host;
	const report = await buildReport(host);
	if (report.problem) throw new Error(report.problem);
	const targets = findTargets(report.resources, kind, name, action === "on");
	const marks = new Set(action === "on" ? toTurnOn(targets, report.settings) : targets);
	if (marks.size === 0) return void tell(ctx, `xray: ${kind} ${name} is already ${action}.`);
	if (turnsXrayOff(marks, report) && !(await ctx.ui.confirm("xray", OWN_OFF_QUESTION)))
		throw new Error("turning xray itself off was not confirmed");
	const file = await applyMarks(marks, ctx);
	return () => reloadAfter(marks, file, report, host);
}

async function saveJson(typed: string, host: Host): Promise<undefined> {
	const report = await buildReport(host);
	await addUsage(report.rows, host.pi);
	const json = reportAsJson(report);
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
