// The folds that a session holds. pi-smart-reader writes them, and docs/formats.md describes them.
// A fold replaces old tool calls, in requests only, by a few lines about each call: the call's "entry" (not a session
// entry). The entries of one fold form a "block", and all the blocks together form the "record".
import * as z from "zod/mini";
import type { Call, Conversation, Reply, Stored } from "./conversation.ts";
import { entryType } from "./entry-type.ts";
import { perConversation } from "./follow-branch.ts";

/** The first words of the record. The write guard looks for them, to keep the record out of files. */
export const RECORD_OPENING = "[Earlier calls, each folded to an entry by pi-smart-reader.";

/** A fold of version 1, which is no longer written. It follows one `context_edit` for each read that became a note. */
const ReadFold = z.lazy(() =>
	z.object({
		version: z.literal(1),
		/** The session entries whose results were replaced, with the estimated tokens that each one lost. */
		results: z.array(z.object({ id: z.string(), tokens: z.number() })),
		/** The estimated tokens that then missed the prompt cache. */
		resent: z.number(),
	}),
);

const CallEntry = z.lazy(() =>
	z.object({
		call: z.number(),
		text: z.string(),
		/** The call and its result stay in the request. In version 2 the text itself holds them. */
		isWhole: z.optional(z.boolean()),
		/** A hash of the call and its result when the entry was made. Set only if another extension had changed them. */
		madeFrom: z.optional(z.string()),
	}),
);
export type CallEntry = z.infer<typeof CallEntry>;

/** One block of the record. A block stands for the replies since the previous fold. */
const Block = z.lazy(() =>
	z.object({
		version: z.literal([2, 3]),
		type: z.literal("fold"),
		/** The last reply that the block covers. */
		through: z.object({ entryId: z.string(), number: z.number() }),
		entries: z.array(CallEntry),
		/**
		 * The numbers of folded calls that the latest prompt refers to. They are sent whole after the record, until another
		 * block is added.
		 */
		held: z.optional(z.array(z.number())),
		/** How many characters of whole and held calls this block adds to the record. */
		wholeChars: z.optional(z.number()),
		/** The block's last line, which lists what its calls changed. In version 2 it covers all earlier calls too. */
		closing: z.string(),
		/** Estimates: `tokens` are saved in each later request, and `resent` tokens missed a warm prompt cache once. */
		tokens: z.number(),
		resent: z.number(),
	}),
);
export type Block = z.infer<typeof Block>;

const SingleFold = z.lazy(() =>
	z.object({
		call: z.number(),
		/** The entry ids of the call's result, and of its reply if the reply's calls are folded too. */
		result: z.string(),
		reply: z.optional(z.string()),
		text: z.string(),
		madeFrom: z.optional(z.string()),
		tokens: z.number(),
	}),
);
export type SingleFold = z.infer<typeof SingleFold>;

/** Calls that the user picked. Each is replaced by a note where it stands, and is not part of the record. */
const SingleFolds = z.lazy(() =>
	z.object({
		version: z.literal([2, 3]),
		type: z.literal("calls"),
		calls: z.array(SingleFold),
		resent: z.number(),
	}),
);

const Unfold = z.lazy(() => z.object({ version: z.literal(2), type: z.literal("unfold") }));

/** From here on, version 2 folds are sent as calls and results, not as one message. That changes earlier text. */
const NewLayout = z.lazy(() => z.object({ version: z.literal(3), type: z.literal("layout") }));

/** Takes back folds, by their session entries' ids, as if never made: the provider refused their first request. */
const Retraction = z.lazy(() =>
	z.object({ version: z.literal(2), type: z.literal("retract"), entries: z.array(z.string()) }),
);

export const foldEntries = entryType("pi-smart-reader/fold", () =>
	z.union([Block, SingleFolds, Unfold, NewLayout, Retraction, ReadFold]),
);

/** A fold of any version. */
export interface Fold extends Omit<Stored, "data"> {
	/** Absent in version 1, and for single calls. */
	block?: Block;
	/** What the fold took out of the context: the position of each session entry, and the tokens saved there. */
	parts: { position: number; tokens: number }[];
	calls: number;
	resent: number;
	/** The `unfold` that ended the fold. */
	undoneBy?: Stored;
}

export interface Folds {
	all: Fold[];
	lastUnfold?: Stored;
	/** The latest fold or unfold. Any earlier reasoning was made over a different text. */
	lastChange?: Stored;
	/** The fold whose block covers each reply. */
	byReply: Map<Reply, Fold>;
	/** Folds of version 1, by the entry id of each result. */
	version1ByResult: Map<string, Fold>;
	/** Folds of single calls, by call number. */
	byCall: Map<number, { fold: Fold; single: SingleFold }>;
	/** The latest entry that was made for each call, by the call's number. */
	entryByCall: Map<number, { entry: CallEntry; block: Block }>;
}

/** The position of the first session entry that no compaction has taken: now, or as of the position `before`. */
export const keptFrom = ({ compactions }: Conversation, before = Number.POSITIVE_INFINITY): number =>
	compactions.findLast(({ position }) => position < before)?.keptFrom ?? 0;

function addBlock({ replies }: Conversation, folds: Folds, { data: block, ...placed }: Stored<Block>): void {
	const last = replies[block.through.number - 1];
	// After a damaged line in the session file, the branch lacks its start, and the number points to another reply.
	if (last?.entryId !== block.through.entryId) return;
	const parts = [{ position: last.position, tokens: block.tokens }];
	const fold = { ...placed, block, parts, calls: block.entries.length, resent: block.resent };
	folds.all.push(fold);
	for (const reply of replies.slice(0, last.number).reverse()) {
		const earlier = folds.byReply.get(reply);
		if (earlier && !earlier.undoneBy) break;
		folds.byReply.set(reply, fold);
	}
	for (const entry of block.entries) folds.entryByCall.set(entry.call, { entry, block });
}

function addReadFold({ positions }: Conversation, folds: Folds, { data, ...placed }: Stored<z.infer<typeof ReadFold>>) {
	const parts = data.results.map(({ id, tokens }) => ({ position: positions.get(id) ?? 0, tokens }));
	const fold = { ...placed, parts, calls: parts.length, resent: data.resent };
	folds.all.push(fold);
	for (const { id } of data.results) folds.version1ByResult.set(id, fold);
}

function addSingleFolds(
	{ calls }: Conversation,
	folds: Folds,
	{ data, ...placed }: Stored<z.infer<typeof SingleFolds>>,
) {
	// After a damaged line in the session file, the branch lacks its start, and the numbers point to other calls.
	const singles = data.calls.filter(({ call, result }) => calls[call - 1]?.result?.entryId === result);
	const parts = singles.map(({ call, tokens }) => ({ position: calls[call - 1]?.reply.position ?? 0, tokens }));
	const fold = { ...placed, parts, calls: parts.length, resent: data.resent };
	folds.all.push(fold);
	for (const single of singles) folds.byCall.set(single.call, { fold, single });
}

function addUnfold(conversation: Conversation, folds: Folds, unfold: Stored): void {
	const inContextFrom = keptFrom(conversation, unfold.position);
	folds.lastUnfold = unfold;
	// A fold stays in force if a compaction has since removed all of its parts from the context.
	for (const fold of folds.all.filter(({ parts }) => parts.some(({ position }) => position >= inContextFrom)))
		fold.undoneBy ??= unfold;
}

const noFolds = (): Folds => ({
	all: [],
	byReply: new Map(),
	version1ByResult: new Map(),
	byCall: new Map(),
	entryByCall: new Map(),
});

const progressOf = perConversation(() => ({ entriesRead: 0, folds: noFolds(), retracted: new Set<string>() }));

export function foldsIn(conversation: Conversation): Folds {
	const progress = progressOf(conversation);
	const entries = foldEntries.allIn(conversation);
	if (progress.entriesRead === entries.length) return progress.folds;
	for (const { data } of entries.slice(progress.entriesRead)) {
		if (data.version === 1 || data.type !== "retract") continue;
		// A retraction cancels entries that may have been applied already, so the folds are rebuilt from the start.
		for (const id of data.entries) progress.retracted.add(id);
		progress.folds = noFolds();
		progress.entriesRead = 0;
	}
	const { folds, retracted } = progress;
	for (const stored of entries.slice(progress.entriesRead)) {
		const { data } = stored;
		if (retracted.has(stored.entryId)) continue;
		if (data.version === 1) addReadFold(conversation, folds, { ...stored, data });
		else if (data.type === "fold") addBlock(conversation, folds, { ...stored, data });
		else if (data.type === "calls") addSingleFolds(conversation, folds, { ...stored, data });
		else if (data.type === "unfold") addUnfold(conversation, folds, stored);
		else if (data.type === "retract") continue;
		folds.lastChange = stored;
	}
	progress.entriesRead = entries.length;
	return folds;
}

/** The blocks of the record as it is sent now, oldest first. */
export const blocksInForce = (conversation: Conversation): Block[] =>
	foldsIn(conversation).all.flatMap(({ block, parts, undoneBy }) =>
		block && !undoneBy && parts.some(({ position }) => position >= keptFrom(conversation)) ? block : [],
	);

/** The note that stands for this call, if it was folded by itself and has not been unfolded. */
export function singleFoldOf(conversation: Conversation, { number }: Call): SingleFold | undefined {
	const { fold, single } = foldsIn(conversation).byCall.get(number) ?? {};
	return fold?.undoneBy ? undefined : single;
}
