import { writeReport } from "@pi-lean/core/files";
import { messageOf } from "@pi-lean/core/text";
import { tell } from "@pi-lean/core/ui";
import { describeCache } from "./cache/describe-misses.ts";
import { cacheHistoryOf } from "./cache/list-misses.ts";
import { ACTIONS, PROJECT_FLAG, TARGET_KINDS } from "./completions.ts";
import { buildReport } from "./measure/build-report.ts";
import type { XrayHost } from "./measure/host.ts";
import { addUsage } from "./measure/usage.ts";
import { applyMarks } from "./switches/apply-marks.ts";
import type { Scope } from "./switches/marks.ts";
import { type Action, planSwitch } from "./switches/plan-switch.ts";
import { takeEffect } from "./switches/take-effect.ts";
import { trim, trimHint, undoTrim } from "./trim/index.ts";
import { TURN_XRAY_OFF_QUESTION, turnsXrayOff } from "./view/keys.ts";
import { openView } from "./view/open.ts";
import { reportAsJson, reportAsText } from "./view/text-and-json.ts";

const USAGE = `Use /xray, /xray trim [--yes|undo], /xray cache, /xray off|defer|on ${TARGET_KINDS.join("|")} NAME [${PROJECT_FLAG}], /xray project [allow|refuse], or /xray json FILE`;
/** Such as `off skill "my skill"`, where the quotes are optional. */
const SWITCH_COMMAND = /^(?<verb>\w+)\s+(?<kind>\w+)\s+(?<quote>["']?)(?<name>.+)\k<quote>$/s;
const PROJECT_FLAG_PATTERN = new RegExp(String.raw`(?:^|\s+)${PROJECT_FLAG}(?=\s|$)`);

/**
 * The step that applies saved switches to the running pi. It is kept apart from saving, because an error in this step
 * must not be reported as "Nothing was changed".
 */
type ApplyStep = (() => Promise<void>) | undefined;

async function showView(host: XrayHost): Promise<ApplyStep> {
	const report = await buildReport(host);
	if (host.ctx.mode !== "tui") {
		await addUsage(report.rows, host.pi);
		return void tell(host.ctx, reportAsText(report, await trimHint(report, host)));
	}
	const { pendingReload } = host;
	const view = openView(report, host).finally(() => delete pendingReload.view);
	// A pending reload waits for the view to close, and must also go ahead if the view fails.
	pendingReload.view = view.catch(() => {});
	const outcome = await view;
	if (outcome === "leave for /mcp") host.ctx.ui.setEditorText("/mcp");
	if (outcome === "leave for /mcp" || outcome === "close") return undefined;
	const { saved, callsNotice } = outcome;
	return saved.marks.size > 0 ? () => takeEffect(saved, report, host, callsNotice) : void tell(host.ctx, callsNotice);
}

async function switchOne(action: Action, kind: string, name: string, scope: Scope, host: XrayHost): Promise<ApplyStep> {
	const { ctx } = host;
	const report = await buildReport(host);
	const editsPiSettings = action !== "defer" && kind !== "tool" && kind !== "mcp";
	if (report.problem && editsPiSettings) throw new Error(report.problem);
	const marks = new Set(planSwitch(report, action, kind, name));
	if (marks.size === 0)
		return void tell(ctx, `xray: ${kind} ${name} is already ${action === "defer" ? "deferred" : action}.`);
	if (turnsXrayOff(marks, report) && !(await ctx.ui.confirm("xray", TURN_XRAY_OFF_QUESTION)))
		throw new Error("turning xray itself off was not confirmed");
	const files = await applyMarks(marks, scope, host);
	return () => takeEffect({ marks, scope, files, when: "now" }, report, host);
}

async function saveJson(file: string, host: XrayHost): Promise<undefined> {
	const report = await buildReport(host);
	await addUsage(report.rows, host.pi);
	const json = reportAsJson(report);
	tell(host.ctx, `xray: wrote ${await writeReport(file, host.ctx.cwd, json, ["total", "window", "rows"])}`);
}

async function dispatch(args: string, host: XrayHost): Promise<ApplyStep> {
	if (!args) return showView(host);
	if (args === "cache") return void tell(host.ctx, describeCache(cacheHistoryOf(host.ctx), host.misses));
	if (/^trim(\s+--yes)?$/.test(args)) return void (await trim(host, args.endsWith("--yes")));
	if (/^trim\s+undo$/.test(args)) return void (await undoTrim(host));
	const [, answer] = /^project(\s.*|)$/s.exec(args) ?? [];
	if (answer !== undefined) return void (await host.consent.runCommand(host.ctx, answer.trim()));
	const [, file] = /^json\s+(.+)$/s.exec(args) ?? [];
	if (file) return saveJson(file, host);
	const { verb, kind = "", name } = SWITCH_COMMAND.exec(args.replace(PROJECT_FLAG_PATTERN, "").trim())?.groups ?? {};
	const action = ACTIONS.find((each) => each === verb);
	if (action && name && TARGET_KINDS.includes(kind))
		return switchOne(action, kind, name, PROJECT_FLAG_PATTERN.test(args) ? "project" : "user", host);
	throw new Error(`"${args}" is not a command. ${USAGE}`);
}

export async function runCommand(args: string, host: XrayHost): Promise<void> {
	const applySaved = await dispatch(args.trim(), host).catch((error: unknown) =>
		tell(host.ctx, `xray: ${messageOf(error)}. Nothing was changed.`, "error"),
	);
	if (applySaved) await applySaved();
}
