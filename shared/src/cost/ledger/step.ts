// What the bill needs to know of one entry of a session. It holds sizes and names, and none of the conversation's words.

import type { NotedWindow } from "../../session/index.ts";
import type { FileView } from "../../session/kept.ts";
import type { Payment } from "../payment.ts";

/** All sizes in tokens are estimates from the text, unless they are in a payment. */
export interface CallStep {
	id: string;
	tool: string;
	tokens: number;
	/** The file that it reads, as the call spells it. */
	reads?: { path: string; isWhole: boolean };
	/** The file that it edits or writes. */
	changes?: string;
	/** It is a command that tests, builds or checks something. Its output is news even where it is the same as before. */
	isCheck: boolean;
	/** Fingerprints of the lines in its arguments. */
	lines?: Int32Array;
}

export interface ReplyStep {
	type: "reply";
	model: string;
	payment?: Payment;
	/** When its request was made. */
	startedAt: number;
	level?: string;
	/** It ended in an error or with Esc, so pi leaves it out of later requests. */
	hasFailed: boolean;
	prose: number;
	/** Absent if it has no thinking block. Most providers show only a summary there, or nothing. */
	thinking?: number;
	calls: CallStep[];
}

export interface ResultStep {
	type: "result";
	callId: string;
	tool: string;
	tokens: number;
	isError: boolean;
	views: FileView[];
	lines?: Int32Array;
	/** For the tool's own calls to a model. */
	payment?: Payment;
}

/** A section of the system prompt, or a tool's declaration. `ours` is the part that is there for pi-lean's tools. */
export interface StandingPiece {
	tokens: number;
	ours: number;
}

export interface SystemStep {
	type: "system";
	/** By name. A piece that is removed has no size. */
	sections: Map<string, StandingPiece>;
	tools: Map<string, StandingPiece>;
}

/** Entries are named by their index in the session's file. */
export interface FoldStep {
	type: "fold";
	/** The last reply that it takes in. A fold of version 1, or of single calls, names their entries instead. */
	through?: number;
	results: number[];
	/** The size of its entries in the record. */
	recordTokens: number;
	/** It was made because the cache had lapsed. */
	isCold: boolean;
}

export interface CompactionStep {
	type: "compaction";
	keptFrom: number;
	tokens: number;
	/** pi-smart-reader made its record the summary, which leaves the model's context much as it was. */
	isRecord: boolean;
	payment?: Payment;
}

export type Step =
	| ReplyStep
	| ResultStep
	| SystemStep
	| FoldStep
	| CompactionStep
	/** A prompt, a `!` command or an extension's message. */
	| { type: "words"; tokens: number }
	| { type: "branch summary"; tokens: number; payment?: Payment }
	| { type: "usage"; kind: string; model: string; payment?: Payment }
	| { type: "level"; level: string }
	/** pi-auto-thinking has chosen a level. A change of level just before it is its doing. */
	| { type: "rating" }
	/** The write guard refused the call with this number. */
	| { type: "refusal"; call: number }
	| { type: "window"; window: NotedWindow }
	/** The user, or an extension, has chosen a model. */
	| { type: "model" }
	| { type: "unfold" }
	| { type: "other" };
