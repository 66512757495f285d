// A step is what the ledger needs to know of one entry of a session: sizes and names, and none of the conversation's
// words. Sizes are tokens estimated from the text, unless they are in a payment. Entries are known by their index.
import type { MissRecord, NotedWindow, ResultDetails, SavingSource } from "../../session/index.ts";
import type { Payment } from "../payment.ts";

export type FileRead = { path: string; isWhole: boolean };

export interface CallStep {
	id: string;
	tool: string;
	tokens: number;
	/** The file that the call reads, and the file that it edits or writes, as the model spelt them. */
	reads?: FileRead;
	changes?: string;
	/** Equal for calls that run the same command, however long they sleep first, or that wait for the same process. */
	commandHash?: string;
	/** The call runs tests, a build or a linter, so repeated output never counts as getting hidden text back. */
	isCheck: boolean;
	/** Fingerprints of the lines in the arguments. */
	lines?: Int32Array;
}

export interface ReplyStep {
	type: "reply";
	model: string;
	payment?: Payment;
	/** When the request was made. */
	startedAt: number;
	level?: string;
	/** The reply ended in an error or with Esc, so pi leaves it out of later requests. */
	hasFailed: boolean;
	/** The tokens of the reply's text, without its thinking and calls. */
	prose: number;
	/** Absent if the reply has no thinking block. Most providers show only a summary there, or nothing. */
	thinking?: number;
	calls: CallStep[];
}

export interface ResultStep extends ResultDetails {
	type: "result";
	callId: string;
	tool: string;
	tokens: number;
	isError: boolean;
	lines?: Int32Array;
	/** For the tool's own calls to a model. */
	payment?: Payment;
}

interface CompactionStep {
	type: "compaction";
	/** The index of the first entry that is kept, or infinity if none is. */
	keptFrom: number;
	tokens: number;
	/** The summary is the record of pi-smart-reader's folds, which leaves the model's context much as it was. */
	isFoldRecord: boolean;
	/** The folds' short entries are sent after the summary as a tool result, so they stay in the context. */
	carriesEntries: boolean;
	payment?: Payment;
}

/** A section of the system prompt, or a tool's declaration. `leanTokens` are those that describe pi-lean's tools. */
export interface PromptPiece {
	tokens: number;
	leanTokens: number;
	/** The part of `leanTokens` that is pi-bulk-read's. */
	bulkReadTokens?: number;
	/** The piece holds pi-bulk-read's guideline on calls that run in order. */
	promisesOrder?: boolean;
}

export type LedgerStep =
	| ReplyStep
	| ResultStep
	/** Pieces replace earlier ones of the same name, and a removed piece has no size. Unnamed text is only added. */
	| { type: "system"; sections: Map<string, PromptPiece>; tools: Map<string, PromptPiece>; unnamedTokens: number }
	/** `through` is the last reply folded, and `entries` were folded one by one. `isCold`: the cache had expired. */
	| { type: "fold"; through: number; entries: number[]; recordTokens: number; isCold: boolean }
	| { type: "unfold" }
	| CompactionStep
	/** A prompt, a `!` command or an extension's message. */
	| { type: "words"; tokens: number }
	| { type: "branch summary"; tokens: number; payment?: Payment }
	| { type: "warming"; model: string; payment?: Payment }
	/** An extension's call to a model. */
	| { type: "usage"; kind: string; model: string; payment?: Payment }
	| { type: "level"; level: string }
	/** pi-auto-thinking has chosen a level. If the parent entry changes the level, pi-auto-thinking made that change. */
	| { type: "rating" }
	/** The write guard refused the call with this number. */
	| { type: "refusal"; call: number; source: SavingSource }
	/** pi-xray has compared the next reply's request with the request before it. */
	| { type: "miss record"; record: MissRecord }
	| { type: "window"; window: NotedWindow }
	/** The user or an extension has chosen a model. */
	| { type: "model" }
	| { type: "other" };

/** Where a step stands in the session. */
export interface StepPosition {
	/** The indexes of the step's entry and of its parent entry. */
	at: number;
	parent: number;
	time: number;
	/** The conversation has gone back to before a fold. */
	leavesFold: boolean;
}
