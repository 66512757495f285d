// Finds the results that avoided a full read, and the fetches: calls that only get back what pi-lean had left out.
// ledger.ts defines the other terms.
import { FOLDING, PACKAGE_BY_TOOL, type SavingSource } from "../../session/index.ts";
import { sum } from "../../text/index.ts";
import { CHARS_PER_TOKEN } from "../tokens.ts";
import { type BranchMap, getOnBranch, setOnBranch } from "./branch-map.ts";
import { type ContextState, scaleOf } from "./context.ts";
import { type EntryTree, NO_ENTRY } from "./entry-tree.ts";
import { findFile, type KnownFiles } from "./known-files.ts";
import type { CallStep, FileRead, LedgerStep, ReplyStep, ResultStep } from "./step.ts";

/** A result is a fetch if the first share of its lines was seen before, and the second share was in folded calls. */
const MIN_REPEATED_SHARE = 0.9;
const MIN_FOLDED_SHARE = 0.25;
const MIN_LINES = 3;

/** One way in which a result makes plain pi's context differ from the real one. Sizes are estimated tokens. */
export interface SavingEffect {
	source: SavingSource;
	/** What plain pi's result would have held beyond this one. */
	avoided?: number;
	/** The part of the call and its result that was a fetch: in tokens, and as a fraction from 0 to 1. */
	fetched?: number;
	shareOfCall?: number;
	/** Set when an outlined file is read whole after all: the tokens credited for the outline, and the read's size. */
	credited?: number;
	readAfterAll?: number;
	/** The tokens to deduct from earlier `savings` events. Zero if the reader's own event already reported the loss. */
	takenBack?: number;
}

export interface RereadState {
	/** What plain pi's context has held since its last compaction: files, and each line's latest reply, by hash. */
	files: KnownFiles;
	lines: BranchMap<number, number>;
	/** The latest reply's calls, and how many calls the branch had before them and with them. */
	reply: { calls: readonly CallStep[]; callsBefore: number; callsAfter: number };
	/** The latest reply's calls that the write guard refused. `source` is what had hidden the file's text. */
	refused: readonly { call?: CallStep; source: SavingSource }[];
	/** Results not yet known to be fetches, with the lines that they were first to show. `fetchesShownBy` decides. */
	undecided: readonly { tokens: number; lines: Int32Array }[];
}

/** The index of a result's entry, and the context before it. */
interface ResultPlace {
	at: number;
	context: ContextState;
}

export const noRereads = (tree: EntryTree): RereadState => ({
	files: { tree, log: [] },
	lines: { tree, log: [] },
	reply: { calls: [], callsBefore: 0, callsAfter: 0 },
	refused: [],
	undecided: [],
});

/** After a compaction, plain pi holds none of the files and lines. */
export function withNothingSeen(rereads: RereadState): RereadState {
	const { files, lines } = noRereads(rereads.lines.tree);
	// The old map's index is only a cache, and is dropped to save memory.
	rereads.lines.index = undefined;
	return { ...rereads, files, lines };
}

const wasFoldedSingly = ({ folded }: ContextState, at = NO_ENTRY): boolean => folded.entries.has(at);

/** A file's read counts as avoided once. Every later view of the file is a fetch. */
function effectsOfViews({ views }: ResultStep, { files }: RereadState, { context, at }: ResultPlace): SavingEffect[] {
	const effects: SavingEffect[] = [];
	const allShown = Math.max(1, sum(views.map(({ tokensAfter }) => tokensAfter)));
	for (const view of views.filter(({ isAskedFor }) => isAskedFor)) {
		const { source, replaces, tokensBefore, tokensAfter, charsBefore = Number.POSITIVE_INFINITY } = view;
		const [file, update] = findFile(files, view.path);
		let { avoided } = file;
		if (avoided || wasFoldedSingly(context, file.seenAt)) {
			// Corrects the reader's `savings` event. A replaced `read` was reported as a saving even so, a repeated "likely
			// read" was already reported as a loss, and a view that replaces nothing had no event.
			const takenBack = { read: tokensBefore, "likely read": 0, nothing: tokensAfter }[replaces];
			effects.push({ source: avoided?.view.source ?? FOLDING, shareOfCall: tokensAfter / allShown, takenBack });
		} else if (replaces === "read" || (replaces === "likely read" && !file.isWhole)) {
			// The avoided read was never sent, so its size is the lower of two estimates: the reader's and this ledger's.
			const credited = Math.min(tokensBefore, (scaleOf(context) * charsBefore) / CHARS_PER_TOKEN);
			effects.push({ source, avoided: credited - tokensAfter * (tokensBefore > 0 ? credited / tokensBefore : 1) });
			avoided = { view, credited, isOpen: true };
		}
		const isWhole = file.isWhole || view.ranges.some(([first, last]) => first <= 1 && last >= view.lines);
		update({ seenAt: at, isWhole, avoided });
	}
	return effects;
}

const fetchOfFolded = (tokens: number, source = FOLDING): SavingEffect[] => [
	{ source, shareOfCall: 1, takenBack: tokens },
];

/** The effects of an ordinary read of one file. Undefined means undecided: `repeatsFoldedText` must check the text. */
function effectsOfRead(read: FileRead, tokens: number, { files }: RereadState, { context, at }: ResultPlace) {
	const [{ avoided, seenAt, isChanged, isWhole }, update] = findFile(files, read.path);
	const avoidedAfter = read.isWhole ? avoided && { ...avoided, isOpen: false } : avoided;
	update({ seenAt: at, isChanged: false, isWhole: isWhole || read.isWhole, avoided: avoidedAfter });
	// An avoided read stays open until the file is read whole after all, which cancels the saving.
	if (avoided?.isOpen && read.isWhole) {
		const { view, credited } = avoided;
		return [{ source: view.source, shareOfCall: 1, takenBack: view.tokensBefore, credited, readAfterAll: tokens }];
	}
	// Reading a file again after changing it is no fetch, since a model does that in plain pi too.
	if (isChanged) return [];
	if (!avoided?.isOpen) return wasFoldedSingly(context, seenAt) ? fetchOfFolded(tokens) : undefined;
	// Counted at the saving's own tokens per character, so that reading the whole file in parts cancels the saving.
	const { source, tokensBefore, charsBefore } = avoided.view;
	const rate = charsBefore ? (tokensBefore * CHARS_PER_TOKEN) / charsBefore : 1;
	return [{ source, shareOfCall: 1, takenBack: tokens * rate }];
}

/** Compares lines and not calls, since a model can get folded text again with any tool. */
function repeatsFoldedText(rereads: RereadState, { lines }: ResultStep, { folded }: ContextState): boolean {
	if (!lines || lines.length < MIN_LINES || folded.through === NO_ENTRY) return false;
	let newLines = 0;
	let foldedLines = 0;
	for (const line of lines) {
		const replyAt = getOnBranch(rereads.lines, line);
		if (replyAt === undefined) newLines++;
		else if (replyAt <= folded.through) foldedLines++;
		if (lines.length - newLines < lines.length * MIN_REPEATED_SHARE) return false;
	}
	return foldedLines >= lines.length * MIN_FOLDED_SHARE;
}

function effectsOfResult(result: ResultStep, call: CallStep | undefined, rereads: RereadState, place: ResultPlace) {
	const refusal = call && rereads.refused.find((each) => each.call === call);
	if (refusal) return [{ source: refusal.source, shareOfCall: 1 }];
	const owner = PACKAGE_BY_TOOL.get(result.tool);
	if (result.isError) return owner ? [{ source: { package: owner, action: "error" }, shareOfCall: 1 }] : [];
	if (result.recalls) return fetchOfFolded(result.tokens, result.recalls);
	const ofViews = effectsOfViews(result, rereads, place);
	if (ofViews.some(({ avoided, shareOfCall }) => avoided || shareOfCall)) return ofViews;
	const ofRead = result.views.length === 0 && call?.reads && effectsOfRead(call.reads, result.tokens, rereads, place);
	if (ofRead) return ofRead;
	return !call?.isCheck && repeatsFoldedText(rereads, result, place.context) ? fetchOfFolded(result.tokens) : [];
}

/** `hasOutlined` says whether a view has avoided a read on this branch. */
export function takeResult(rereads: RereadState, result: ResultStep, place: ResultPlace, hasOutlined: boolean) {
	const call = rereads.reply.calls.find(({ id }) => id === result.callId);
	const tokens = result.tokens + (call?.tokens ?? 0);
	const effects: SavingEffect[] = effectsOfResult(result, call, rereads, place);
	for (const effect of effects) effect.fetched = tokens * (effect.shareOfCall ?? 0);
	const isUndecided = hasOutlined && effects.length + result.views.length === 0 && !call?.isCheck && !call?.changes;
	const newLines = isUndecided && result.lines?.filter((line) => getOnBranch(rereads.lines, line) === undefined);
	if (result.lines) setOnBranch(rereads.lines, result.lines, place.context.replyAt);
	if (call?.changes && !result.isError) {
		const [, update] = findFile(rereads.files, call.changes);
		update({ isChanged: true });
	}
	if (!newLines) return { effects, rereads };
	return { effects, rereads: { ...rereads, undecided: [...rereads.undecided, { tokens, lines: newLines }] } };
}

/** A search or a script was a fetch if the next reply edits an outlined file with lines that only its result showed. */
export function fetchesShownBy({ calls }: ReplyStep, { files, undecided }: RereadState): SavingEffect[] {
	return undecided.flatMap(({ tokens, lines }) => {
		for (const call of calls) {
			const avoided = call.changes === undefined ? undefined : findFile(files, call.changes)[0].avoided;
			if (!avoided?.isOpen) continue;
			const shown = new Set(lines);
			if (call.lines?.some((line) => shown.has(line)))
				return { source: avoided.view.source, fetched: tokens, shareOfCall: 1, takenBack: tokens };
		}
		return [];
	});
}

/** Handles every kind of step but results, which `takeResult` handles. */
export function rereadsAfter(rereads: RereadState, step: LedgerStep, at: number): RereadState {
	const { reply, refused, files, lines } = rereads;
	if (step.type === "compaction" && !step.isFoldRecord) return withNothingSeen(rereads);
	if (step.type === "refusal") {
		// `step.call` counts the branch's calls from 1.
		const call = reply.calls[step.call - reply.callsBefore - 1];
		return { ...rereads, refused: [...refused, { call, source: step.source }] };
	}
	if (step.type !== "reply") return rereads;
	const calls = step.hasFailed ? [] : step.calls;
	for (const call of calls) if (call.lines) setOnBranch(lines, call.lines, at);
	const next = { calls, callsBefore: reply.callsAfter, callsAfter: reply.callsAfter + step.calls.length };
	return { files, lines, reply: next, refused: [], undecided: [] };
}
