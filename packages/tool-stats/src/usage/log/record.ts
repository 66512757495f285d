// The lines of the log. docs/formats.md describes them for other readers.

export const USE_KINDS = ["tool", "skill", "template", "ext-cmd"] as const;
export type UseKind = (typeof USE_KINDS)[number];

/** `blocked` and `invalid` calls never ran. */
export type Outcome = "ok" | "error" | "blocked" | "invalid";

interface Line {
	ts: string;
	name: string;
	session?: string;
	/** The same for an event in the live log, in its session file and in every copy of that. */
	id?: string;
}

export interface Use extends Line {
	kind: UseKind;
	/** An extension, a package or `mcp:<server>`. */
	ext?: string;
	outcome?: Outcome;
	nested?: true;
	ms?: number;
	tokens?: number;
}

export type AvailableNames = Partial<Record<UseKind | "mcp", string[]>>;

/**
 * What was available to a conversation from `ts` on. Something is only called unused if it was available for long
 * enough.
 */
export interface AvailabilityRecord extends Line {
	kind: "offer";
	offered: AvailableNames;
}

/**
 * A result that another package made smaller. `name` says how, and `tokens` is negative if it cost more than it saved.
 */
interface Saving extends Line {
	kind: "saving";
	ext: string;
	tokens: number;
	/** It is no saving of its own: a re-read or a recall has taken this much from an earlier one. */
	takenBack?: true;
}

/** A prompt that ran at the thinking level `name`. */
interface Thinking extends Line {
	kind: "thinking";
	classifier: string;
	ms: number;
}

export type LogRecord = Use | AvailabilityRecord | Saving | Thinking;

export const MCP_PREFIX = "mcp:";

/** pi takes names that differ only in `-` and `_` for one server. */
export const serverKey = (server: string): string => server.replaceAll("-", "_");
