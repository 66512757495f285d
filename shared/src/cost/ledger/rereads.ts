// Which results stand for a read that pi-lean avoided, and which only fetch again what it had left out.
import { posix } from "node:path";
import type { FileView } from "../../session/kept.ts";
import { sum, typedSpelling } from "../../text/index.ts";
import { CHARS_PER_TOKEN } from "../tokens.ts";
import { BULK_TOOL, OUR_TOOLS, RECALL_TOOL } from "./ours.ts";
import type { CallStep, FoldStep, ResultStep } from "./step.ts";

/** A result is a re-read when nearly all its lines were there before, and a fold has taken a good part of them. */
const [MIN_REPEATED_SHARE, MIN_FOLDED_SHARE, MIN_LINES] = [0.9, 0.25, 3];

/** How a saving was made, as in the `savings` event. */
export interface Source {
	package: string;
	action: string;
}

const FOLD: Source = { package: "pi-smart-reader", action: "fold" };

interface KnownFile {
	path: string;
	/** The entry of its latest result. */
	seenAt: number;
	/** The model has changed it since. */
	isChanged?: boolean;
	/** Plain pi would hold all of it. */
	isWhole: boolean;
	/** The view that avoided a read, and that read's size. `isOpen` until the model has read the whole file after all. */
	avoided?: { view: FileView; credited: number; source: Source; isOpen: boolean };
}

/** What plain pi would have in its context. */
export interface Seen {
	/** By the last part of their paths. */
	files: Map<string, KnownFile[]>;
	/** The latest reply to hold each line, in a call or in a result. */
	lines: Map<number, number>;
	foldedThrough: number;
	foldedResults: Set<number>;
}

/** In estimated tokens. */
export interface Verdict {
	/** What plain pi's result would have held beyond this one. Negative where an earlier credit is settled. */
	avoided: number;
	/** The share of the call and its result that plain pi would not have needed. */
	extraShare: number;
	/** What that takes from a saving that was announced earlier, unless the reader announced this as well. */
	takenBack?: Source & { tokens: number };
	/** The model has now read a whole file whose read was credited with this many tokens. */
	settles?: number;
}

const NEUTRAL: Verdict = { avoided: 0, extraShare: 0 };

export const nothingSeen = (): Seen => ({
	files: new Map(),
	lines: new Map(),
	foldedThrough: -1,
	foldedResults: new Set(),
});

export function noteFold(seen: Seen, { through, results }: FoldStep): void {
	seen.foldedThrough = through ?? seen.foldedThrough;
	for (const at of results) seen.foldedResults.add(at);
}

export function noteLines(seen: Seen, lines: Int32Array | undefined, replyAt: number): void {
	for (const line of lines ?? []) seen.lines.set(line, replyAt);
}

/**
 * A view has its file's real path, and a call has what the model typed. The disk may have changed since, so they are
 * compared by their ends.
 */
function fileAt({ files }: Seen, typed: string, at: number): KnownFile {
	// pi 1.10 dropped a leading `@` and pi 1.11 keeps it, so no name's `@` is compared.
	const spelt = typedSpelling(typed)
		.replaceAll("\\", "/")
		.replace(/(?<=^|\/)@/g, "");
	const path = posix.normalize(spelt.replace(/^~\//, "")).replace(/^(?:\.\.\/)+/, "");
	const endsWith = (long: string, short: string) => `/${long}`.endsWith(short.startsWith("/") ? short : `/${short}`);
	const name = posix.basename(path);
	const namesakes = files.get(name) ?? [];
	const known = namesakes.find((file) => endsWith(file.path, path) || endsWith(path, file.path));
	if (known && path.length > known.path.length) known.path = path;
	const file = known ?? { path, seenAt: at, isWhole: false };
	if (!known) files.set(name, [...namesakes, file]);
	return file;
}

export function noteChange(seen: Seen, path: string, at: number): void {
	fileAt(seen, path, at).isChanged = true;
}

/**
 * A search or a script can stand in for reading part of an outlined file. That shows only afterwards, when the next
 * reply edits the file with `lines` from its result. Returns whose saving that lessens.
 */
export function outlineBehind(seen: Seen, calls: CallStep[], lines: Int32Array, at: number): Source | undefined {
	const sources = calls.map((call) => {
		const avoided = call.changes === undefined ? undefined : fileAt(seen, call.changes, at).avoided;
		if (!avoided?.isOpen) return undefined;
		const shown = new Set(lines);
		return call.lines?.some((line) => shown.has(line)) ? avoided.source : undefined;
	});
	return sources.find(Boolean);
}

function sourceOf(tool: string, { shown }: FileView): Source {
	if (tool === BULK_TOOL) return { package: "pi-bulk-read", action: "outline" };
	return {
		package: FOLD.package,
		action: tool === "smart_read" ? (shown === "text" ? "symbol" : "skeleton") : "passive",
	};
}

/** Nobody counted the read that was avoided, so it gets the lower of the reader's estimate and this provider's rate. */
const creditFor = ({ tokensBefore, charsBefore = Number.POSITIVE_INFINITY }: FileView, scale: number): number =>
	Math.min(tokensBefore, (scale * charsBefore) / CHARS_PER_TOKEN);

/** A file's read counts as avoided once. Every later look at it is a cost. */
function judgeViews(seen: Seen, { tool, views }: ResultStep, at: number, scale: number): Verdict {
	const verdict = { ...NEUTRAL };
	const shown = Math.max(1, sum(views.map(({ tokensAfter }) => tokensAfter)));
	for (const view of views.filter(({ isAskedFor }) => isAskedFor)) {
		const [file, source] = [fileAt(seen, view.path, at), sourceOf(tool, view)];
		const isPlainText = tool === BULK_TOOL && view.shown === "text";
		if (file.avoided || seen.foldedResults.has(file.seenAt)) {
			verdict.extraShare += view.tokensAfter / shown;
			const unannounced = isPlainText ? view.tokensAfter : source.action === "passive" ? view.tokensBefore : 0;
			const tokens = unannounced + (verdict.takenBack?.tokens ?? 0);
			if (unannounced > 0) verdict.takenBack = { ...(file.avoided?.source ?? FOLD), tokens };
		} else if (!isPlainText && (source.action === "passive" || !file.isWhole)) {
			const credited = creditFor(view, scale);
			verdict.avoided += credited - view.tokensAfter * (view.tokensBefore > 0 ? credited / view.tokensBefore : 1);
			file.avoided = { view, credited, source, isOpen: true };
		}
		file.isWhole ||= view.ranges.some(([first, last]) => first <= 1 && last >= view.lines);
		file.seenAt = at;
	}
	return verdict;
}

/** Nothing where only the result's text can tell. */
function judgeRead(
	seen: Seen,
	{ path, isWhole }: NonNullable<CallStep["reads"]>,
	tokens: number,
	at: number,
): Verdict | undefined {
	const file = fileAt(seen, path, at);
	const { avoided, seenAt, isChanged } = file;
	file.seenAt = at;
	file.isChanged = false;
	file.isWhole ||= isWhole;
	// Plain pi does not hold the changed file either, and there too models look at it again.
	if (isChanged && !(isWhole && avoided?.isOpen)) return NEUTRAL;
	if (!avoided?.isOpen) return seen.foldedResults.has(seenAt) ? rereadOfFolded(tokens) : undefined;
	const { view, credited, source } = avoided;
	avoided.isOpen = !isWhole;
	// What is taken back is measured as the saving was, so that reading all of the file leaves none of that.
	const rate = view.charsBefore ? (view.tokensBefore * CHARS_PER_TOKEN) / view.charsBefore : 1;
	const takenBack = { ...source, tokens: isWhole ? view.tokensBefore : tokens * rate };
	return { avoided: 0, extraShare: 1, settles: isWhole ? credited : undefined, takenBack };
}

const rereadOfFolded = (tokens: number): Verdict => ({ avoided: 0, extraShare: 1, takenBack: { ...FOLD, tokens } });

/** It goes by the text, since a model can look again with any tool. */
function repeatsFoldedText({ lines, foldedThrough }: Seen, result: Int32Array | undefined): boolean {
	if (!result || result.length < MIN_LINES || foldedThrough < 0) return false;
	let [repeated, folded] = [0, 0];
	for (const line of result) {
		const replyAt = lines.get(line);
		if (replyAt !== undefined) repeated++;
		if (replyAt !== undefined && replyAt <= foldedThrough) folded++;
	}
	return repeated >= result.length * MIN_REPEATED_SHARE && folded >= result.length * MIN_FOLDED_SHARE;
}

/** `scale` is the provider's tokens for each estimated one. */
export function judgeResult(
	seen: Seen,
	call: CallStep | undefined,
	result: ResultStep,
	at: number,
	scale: number,
): Verdict {
	const { tool, tokens, isError, views } = result;
	if (isError) return OUR_TOOLS.includes(tool) ? { avoided: 0, extraShare: 1 } : NEUTRAL;
	if (tool === RECALL_TOOL) return rereadOfFolded(tokens);
	const byViews = views.length > 0 ? judgeViews(seen, result, at, scale) : undefined;
	if (byViews && (byViews.avoided !== 0 || byViews.extraShare > 0)) return byViews;
	const byFile = !byViews && call?.reads && judgeRead(seen, call.reads, tokens, at);
	if (byFile) return byFile;
	return !call?.isCheck && repeatsFoldedText(seen, result.lines) ? rereadOfFolded(tokens) : NEUTRAL;
}
