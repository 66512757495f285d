// Moves a branch on by one entry, and explains the money that the entry records.
import { sum } from "../../text/index.ts";
import { type Payment, totalOf } from "../payment.ts";
import type { Branch } from "./branch.ts";
import type { Charge } from "./charge.ts";
import { chargeReply, reasoningOf, scaleOf, windowIn } from "./charge-reply.ts";
import { addItem, changeStanding, dropItemsBefore, foldItems, PARTS, unfoldItems } from "./context-parts.ts";
import { RATING_USAGE } from "./ours.ts";
import type { Cause } from "./request.ts";
import { judgeResult, noteChange, noteFold, noteLines, nothingSeen, outlineBehind, type Verdict } from "./rereads.ts";
import type { CompactionStep, ReplyStep, ResultStep, Step } from "./step.ts";

export interface Outcome {
	charge?: Charge;
	takenBack?: Verdict["takenBack"];
}

/** Where a step stands: its index and its time, and the step before it on the branch. */
export interface Place {
	at: number;
	time: number;
	previous?: Step;
}

const WARMING = "cache_warm";

/** pi cuts each result to 2,000 characters for its summariser. */
const SUMMARISED_RESULT_TOKENS = 500;

function addFresh(branch: Branch, at: number, part: string, tokens: number, handed = tokens): void {
	const { context, pending, reply, forSummary } = branch;
	forSummary.all += tokens;
	forSummary.handed += handed;
	addItem(context, { at, replyAt: reply.at, part, tokens });
	pending.fresh.set(part, (pending.fresh.get(part) ?? 0) + tokens);
}

/** A payment that is not for a reply has one cause. Where pi notes no model for it, the conversation's stands in. */
function chargeWhole(
	{ last }: Branch,
	payment: Payment | undefined,
	cause: Pick<Cause, "group" | "detail">,
	{ model = last?.model ?? "unknown", savedShare = 0 } = {},
): Charge | undefined {
	if (!payment) return undefined;
	const cost = totalOf(payment.cost);
	const kind = cause.group === "warming" || cause.group === "compaction" ? cause.group : "other";
	return {
		kind,
		model,
		payment,
		causes: [{ ...cause, tokens: totalOf(payment.tokens), cost }],
		saved: cost * savedShare,
	};
}

function judgeLooks({ pending, seen }: Branch, { calls }: ReplyStep, at: number): Outcome["takenBack"] {
	let takenBack: Outcome["takenBack"];
	for (const { tokens, lines } of pending.looks.splice(0)) {
		const source = outlineBehind(seen, calls, lines, at);
		if (!source) continue;
		pending.extra += tokens;
		pending.extraCalls++;
		takenBack = { ...source, tokens: tokens + (takenBack?.tokens ?? 0) };
	}
	return takenBack;
}

function takeReply(branch: Branch, step: ReplyStep, at: number): Outcome {
	const takenBack = judgeLooks(branch, step, at);
	const reasoning = reasoningOf(step, branch);
	const charge = step.payment && chargeReply(branch, step, step.payment);
	const callsBefore = branch.callCount;
	branch.callCount += step.calls.length;
	branch.reply = { at, calls: step.hasFailed ? [] : step.calls, callsBefore, refused: new Set() };
	branch.pending.extraCalls = 0;
	if (step.hasFailed) return { charge, takenBack };
	addFresh(branch, at, PARTS.words, step.prose);
	// Reasoning is sent back only in a thinking block.
	if (step.thinking !== undefined) addFresh(branch, at, PARTS.reasoning, Math.max(step.thinking, reasoning));
	for (const call of step.calls) {
		addFresh(branch, at, call.tool, call.tokens);
		noteLines(branch.seen, call.lines, at);
	}
	return { charge, takenBack };
}

function takeResult(branch: Branch, step: ResultStep, at: number): Outcome {
	const { pending, reply, seen } = branch;
	const call = reply.calls.find(({ id }) => id === step.callId);
	const verdict =
		call && reply.refused.has(call)
			? { avoided: 0, extraShare: 1 }
			: judgeResult(seen, call, step, at, scaleOf(branch));
	const { avoided, extraShare, settles, takenBack }: Verdict = verdict;
	const mayBeALook =
		branch.hasAvoidedRead && extraShare === 0 && step.views.length === 0 && !call?.isCheck && !call?.changes;
	const newLines = mayBeALook ? step.lines?.filter((line) => !seen.lines.has(line)) : undefined;
	if (newLines) pending.looks.push({ tokens: step.tokens + (call?.tokens ?? 0), lines: newLines });
	noteLines(seen, step.lines, reply.at);
	if (call?.changes && !step.isError) noteChange(seen, call.changes, reply.at);
	addFresh(branch, at, step.tool, step.tokens, Math.min(step.tokens, SUMMARISED_RESULT_TOKENS));
	branch.forSummary.all += Math.max(0, avoided);
	branch.hasAvoidedRead ||= avoided !== 0;
	pending.avoided += avoided;
	pending.extra += extraShare * (step.tokens + (call?.tokens ?? 0));
	// Shares of one result can add up to a hair under 1.
	if (extraShare > 0.999) pending.extraCalls++;
	if (settles !== undefined) {
		pending.settled.credited += settles;
		pending.settled.read += step.tokens;
	}
	return { takenBack, charge: chargeWhole(branch, step.payment, { group: "other model calls", detail: step.tool }) };
}

function takeCompaction(branch: Branch, step: CompactionStep, at: number): Outcome {
	const { context, pending } = branch;
	// Where plain pi has had its own compaction already, this one is a further cost.
	const savedShare = branch.hasPlainCompacted ? -1 : 0;
	dropItemsBefore(context, step.keptFrom);
	const kept = scaleOf(branch) * sum([...context.history.values()]);
	addItem(context, { at, replyAt: at, part: PARTS.summaries, tokens: step.tokens });
	pending.changes.compaction = true;
	branch.hasPlainCompacted = false;
	if (!step.isRecord) {
		// What plain pi would have compacted as well is no saving from here on.
		Object.assign(pending, {
			startsAfresh: true,
			avoided: 0,
			extra: 0,
			foldedOut: 0,
			settled: { credited: 0, read: 0 },
		});
		// Plain pi keeps its latest history whole, where here that may be folded or gone.
		const declarations = branch.last?.declarations ?? 0;
		const keptByPlainPi = Math.min(branch.keptOut + declarations, windowIn(branch).keeps - kept);
		branch.keptOut = Math.max(0, keptByPlainPi) - declarations;
		branch.seen = nothingSeen();
	}
	return { charge: chargeWhole(branch, step.payment, { group: "compaction" }, { savedShare }) };
}

function takeUsage(branch: Branch, { kind, model, payment }: Step & { type: "usage" }, time: number): Outcome {
	const { last, keptOut } = branch;
	if (kind !== WARMING) {
		const savedShare = kind === RATING_USAGE ? -1 : 0;
		return {
			charge: chargeWhole(branch, payment, { group: "other model calls", detail: kind }, { model, savedShare }),
		};
	}
	if (last) last.cacheUsedAt = time;
	const savedShare = last ? keptOut / last.sent : 0;
	return { charge: chargeWhole(branch, payment, { group: "warming" }, { model, savedShare }) };
}

/** The steps that record no money. */
function takeChange(branch: Branch, step: Step, { at, previous }: Place): void {
	const { context, pending, reply, seen } = branch;
	if (step.type === "words") {
		addFresh(branch, at, PARTS.words, step.tokens);
		pending.hasWords = true;
	} else if (step.type === "system") {
		changeStanding(context, step);
		if (step.tools.size > 0) pending.changes.tools = true;
		if (step.sections.size > 0) pending.changes.prompt = true;
	} else if (step.type === "fold") {
		pending.foldedOut += foldItems(context, step, at);
		noteFold(seen, step);
		pending.changes.fold = step.isCold ? "cold" : "warm";
		branch.hasFolded = true;
	} else if (step.type === "unfold") {
		pending.foldedOut += unfoldItems(context);
		Object.assign(seen, { foldedThrough: -1, foldedResults: new Set() });
		pending.changes.fold = "warm";
	} else if (step.type === "level") {
		branch.level = step.level;
		pending.isLevelOurs = false;
	} else if (step.type === "rating") {
		branch.isRated = true;
		pending.isLevelOurs ||= previous?.type === "level";
	} else if (step.type === "refusal") {
		reply.refused.add(reply.calls[step.call - reply.callsBefore - 1]);
	} else if (step.type === "window") {
		branch.window = step.window;
	} else if (step.type === "model") {
		pending.isModelChosen = true;
	}
}

export function takeStep(branch: Branch, step: Step, place: Place): Outcome {
	if (step.type === "reply") return takeReply(branch, step, place.at);
	if (step.type === "result") return takeResult(branch, step, place.at);
	if (step.type === "compaction") return takeCompaction(branch, step, place.at);
	if (step.type === "usage") return takeUsage(branch, step, place.time);
	if (step.type === "branch summary") {
		addFresh(branch, place.at, PARTS.summaries, step.tokens);
		return { charge: chargeWhole(branch, step.payment, { group: "compaction" }) };
	}
	takeChange(branch, step, place);
	return {};
}
