// `/xray trim`: defers whatever costs more to declare than it would to load when needed.
import { isSchema, noteChangedTools } from "@pi-lean/core/inventory";
import { sessionFolders } from "@pi-lean/core/recordings";
import { conversationOf, PACKAGE_BY_TOOL } from "@pi-lean/core/session";
import { plural } from "@pi-lean/core/text";
import { tell } from "@pi-lean/core/ui";
import { buildReport, type Report } from "../measure/build-report.ts";
import type { XrayHost } from "../measure/host.ts";
import { type Row, tokensOf } from "../measure/row.ts";
import { nonEmpty } from "../non-empty.ts";
import { followsSavedLists } from "../on-demand/deferrals.ts";
import { loadingMissesCache } from "../on-demand/loading-mode.ts";
import { listKeyOf } from "../switches/change-tools.ts";
import { isOnIn, readLists } from "../tools/tool-list.ts";
import { countOf, describeBasis, describeHint, describeProposal, namesOf } from "./describe-trim.ts";
import { type Candidate, planTrim } from "./plan-trim.ts";
import { fileKey, readHistory, skillKey, toolKey } from "./read-history.ts";
import { saveTrim, undoLastTrim } from "./saved-trims.ts";

/** The view points to a trim only if that takes at least this many tokens off each request. */
const MIN_TOKENS_FOR_HINT = 1000;

function candidatesIn({ rows, scale }: Report, { ctx }: XrayHost): Candidate[] {
	const lists = readLists(ctx);
	function walk(row: Row, group: string): Candidate[] {
		const { deferral, tokens, file = "", children = [] } = row;
		if (!deferral)
			return children.flatMap((child) => walk(child, row.kind === "group" && child.children ? child.name : group));
		const { of, name, isBuiltIn } = deferral;
		// An entry in xray's saved lists, whether true or false, is a choice that the user or the project has made.
		const isAlreadyDecided = lists[listKeyOf(deferral)].some((table) => isOnIn(table, name) !== undefined);
		// pi-lean's tools stay declared: they save tokens only if the model sees them, and results suggest calls of them.
		const isExempt = isBuiltIn || (of === "tool" && PACKAGE_BY_TOOL.has(name));
		const isDeclared = of === "skill" || row.pieces?.some(isSchema);
		if (isAlreadyDecided || isExempt || tokens === 0 || !isDeclared) return [];
		const offerKey = of === "tool" ? toolKey(name) : skillKey(name);
		const needKey = of === "tool" ? offerKey : fileKey(file);
		const listingTokens = Math.round(scale * deferral.listingTokens());
		return [{ of, name, group, offerKey, needKey, tokens, listingTokens }];
	}
	return rows.flatMap((row) => walk(row, row.name));
}

async function planFor(candidates: Candidate[], report: Report, { ctx }: XrayHost, signal?: AbortSignal) {
	const { conversations, problems } = await readHistory(sessionFolders(ctx).folders, signal);
	const loaderTokens = Math.round(report.scale * report.loaderTokens);
	return { plan: planTrim(candidates, conversations, loaderTokens, loadingMissesCache(ctx.model)), problems };
}

/** A line that points to `/xray trim`, if recorded use shows that it would pay. Never rejects. */
export async function trimHint(report: Report, host: XrayHost, signal?: AbortSignal): Promise<string | undefined> {
	try {
		const candidates = host.onDemand.whyUnavailable() ? [] : candidatesIn(report, host);
		if (tokensOf(candidates) < MIN_TOKENS_FOR_HINT) return undefined;
		const { plan } = await planFor(candidates, report, host, signal);
		return plan.conversations > 0 && plan.tokens >= MIN_TOKENS_FOR_HINT ? describeHint(plan) : undefined;
	} catch {
		return undefined;
	}
}

/** A conversation that has made no request yet has no cache to lose, and takes the new lists at once. */
const appliesNow = ({ ctx }: XrayHost): boolean => followsSavedLists(conversationOf(ctx.sessionManager));

/** Returns the words for when the change applies. */
function applyIfNoRequestYet(host: XrayHost): string {
	if (!appliesNow(host)) return "from the next conversation";
	host.onDemand.refresh(host.ctx);
	noteChangedTools(host.watch);
	return "from now on";
}

export async function trim(host: XrayHost, isConfirmed: boolean): Promise<void> {
	const { ctx } = host;
	const unavailable = host.onDemand.whyUnavailable();
	if (unavailable) throw new Error(`nothing can be deferred, because ${unavailable}`);
	const report = await buildReport(host);
	const candidates = candidatesIn(report, host);
	if (candidates.length === 0)
		return tell(ctx, "xray: nothing to trim. No tool or skill is left that a trim could defer.");

	ctx.ui.setStatus("xray-trim", "xray: reading your conversations");
	const { plan, problems } = await planFor(candidates, report, host).finally(() =>
		ctx.ui.setStatus("xray-trim", undefined),
	);
	if (problems.length > 0)
		tell(ctx, `xray: ${plural(problems.length, "session file")} could not be read, such as ${problems[0]}`, "warning");
	if (plan.chosen.length === 0)
		return tell(ctx, `xray: nothing to trim. Deferring would cost more than it saves. ${describeBasis(plan)}`);

	// In print mode, which has no UI, the conversation ends with this command.
	const when = appliesNow(host) && ctx.hasUI ? "from now on" : "from the next conversation";
	const question = `Defer ${countOf(plan.chosen)}?`;
	const proposal = describeProposal(plan);
	const explanation = `${proposal}\nThe trim applies ${when}.`;
	if (!isConfirmed && !ctx.hasUI)
		return tell(ctx, `xray: ${question}\n${explanation}\nTo apply this, run /xray trim --yes`);
	if (!isConfirmed && !(await ctx.ui.confirm(`xray: ${question}`, explanation)))
		return tell(ctx, "xray: nothing was changed.");
	const { chosen } = plan;
	const file = await saveTrim({ deferredTools: namesOf(chosen, "tool"), deferredSkills: namesOf(chosen, "skill") });
	const outcome = `xray: deferred ${countOf(chosen)}, ${applyIfNoRequestYet(host)}.`;
	const wayBack = `Saved in ${file}. /xray trim undo takes it back.`;
	tell(ctx, nonEmpty([outcome, isConfirmed && proposal, wayBack]).join("\n"));
}

export async function undoTrim(host: XrayHost): Promise<void> {
	const undone = await undoLastTrim();
	if (!undone) return tell(host.ctx, "xray: there is no trim to undo.");
	const earlier = undone.trimsLeft > 0 ? " Run it again to undo the trim before that." : "";
	const entries = plural(undone.removed, "tool or skill is", "tools and skills are");
	tell(host.ctx, `xray: undid the last trim. ${entries} no longer deferred, ${applyIfNoRequestYet(host)}.${earlier}`);
}
