import { writeReport } from "@pi-lean/core/files";
import { messageOf } from "@pi-lean/core/text";
import { tell } from "@pi-lean/core/ui";
import { PROJECT_FLAG, TARGET_KINDS } from "./completions.ts";
import { buildReport } from "./measure/build-report.ts";
import type { XrayHost } from "./measure/host.ts";
import { addUsage } from "./measure/usage.ts";
import { applyMarks } from "./switches/apply-marks.ts";
import { findSwitches } from "./switches/find-targets.ts";
import type { Scope } from "./switches/marks.ts";
import { takeEffect, waitingOf } from "./switches/take-effect.ts";
import { OWN_OFF_QUESTION, turnsXrayOff } from "./view/keys.ts";
import { openView } from "./view/open.ts";
import { reportAsJson, reportAsText } from "./view/text-and-json.ts";

const USAGE = `Use /xray, /xray off|on ${TARGET_KINDS.join("|")} NAME [${PROJECT_FLAG}], /xray project [allow|refuse], or /xray json FILE`;
const FLAG = new RegExp(String.raw`(?:^|\s+)${PROJECT_FLAG}(?=\s|$)`);

/** What is still to do once something has been saved. */
type Sequel = (() => Promise<void>) | undefined;

async function showView(host: XrayHost): Promise<Sequel> {
	const report = await buildReport(host);
	if (host.ctx.mode !== "tui") {
		await addUsage(report.rows, host.pi);
		return void tell(host.ctx, reportAsText(report));
	}
	const waiting = waitingOf(host.watch);
	const view = openView(report, host).finally(() => delete waiting.view);
	// A reload that waits for the view is due however the view ends.
	waiting.view = view.catch(() => {});
	const outcome = await view;
	if (outcome === "mcp") host.ctx.ui.setEditorText("/mcp");
	if (typeof outcome !== "object") return undefined;
	const { saved, onCalls } = outcome;
	return saved.marks.size > 0 ? () => takeEffect(saved, report, host, onCalls) : void tell(host.ctx, onCalls);
}

async function switchOne(action: string, kind: string, name: string, scope: Scope, host: XrayHost): Promise<Sequel> {
	const { ctx } = host;
	const report = await buildReport(host);
	if (report.problem && kind !== "tool" && kind !== "mcp") throw new Error(report.problem);
	const marks = new Set(findSwitches(report, kind, name, action === "on"));
	if (marks.size === 0) return void tell(ctx, `xray: ${kind} ${name} is already ${action}.`);
	if (turnsXrayOff(marks, report) && !(await ctx.ui.confirm("xray", OWN_OFF_QUESTION)))
		throw new Error("turning xray itself off was not confirmed");
	const files = await applyMarks(marks, scope, host);
	return () => takeEffect({ marks, scope, files, when: "now" }, report, host);
}

async function saveJson(typed: string, host: XrayHost): Promise<undefined> {
	const report = await buildReport(host);
	await addUsage(report.rows, host.pi);
	const json = reportAsJson(report);
	tell(host.ctx, `xray: wrote ${await writeReport(typed, host.ctx.cwd, json, ["total", "window", "rows"])}`);
}

async function act(args: string, host: XrayHost): Promise<Sequel> {
	if (!args) return showView(host);
	const [, answer] = /^project(\s.*|)$/s.exec(args) ?? [];
	if (answer !== undefined) return void (await host.consent.runCommand(host.ctx, answer.trim()));
	const [, file] = /^json\s+(.+)$/s.exec(args) ?? [];
	if (file) return saveJson(file, host);
	const [, action, kind = "", , name] = /^(on|off)\s+(\w+)\s+(["']?)(.+)\3$/s.exec(args.replace(FLAG, "").trim()) ?? [];
	if (action && name && TARGET_KINDS.includes(kind))
		return switchOne(action, kind, name, FLAG.test(args) ? "project" : "user", host);
	throw new Error(`"${args}" is not a command. ${USAGE}`);
}

export async function runCommand(args: string, host: XrayHost): Promise<void> {
	const sequel = await act(args.trim(), host).catch((error: unknown) =>
		tell(host.ctx, `xray: ${messageOf(error)}. Nothing was changed.`, "error"),
	);
	if (sequel) await sequel();
}
