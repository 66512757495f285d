// The lines of the log. docs/formats.md describes them for other readers.

import { getAgentDir } from "@earendil-works/pi-coding-agent";
import { LEAN_COMMANDS, PACKAGES } from "@pi-lean/core/lean";
import { usageLogIn } from "@pi-lean/core/recordings";

export const logPath = (): string => usageLogIn(getAgentDir());

export const USE_KINDS = ["tool", "skill", "template", "ext-cmd"] as const;
export type UseKind = (typeof USE_KINDS)[number];

/** `blocked` and `invalid` calls never ran. */
export type Outcome = "ok" | "error" | "blocked" | "invalid";

interface Line {
	ts: string;
	name: string;
	session?: string;
	/** Identifies the event, so that it counts once whether it comes from the live log, a session file or a fork. */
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

/** What was available to a conversation from `ts` on. Only what was available for long enough is called unused. */
interface Offer extends Line {
	kind: "offer";
	offered: AvailableNames;
}

/** A result that another package made smaller. `name` says how. `tokens` is negative if it cost more than it saved. */
interface Saving extends Line {
	kind: "saving";
	ext: string;
	tokens: number;
	/** The line is a correction: a re-read or a recall has taken this much from an earlier saving. */
	takenBack?: true;
}

/** A prompt that ran at the thinking level `name`. */
interface Thinking extends Line {
	kind: "thinking";
	classifier: string;
	ms: number;
}

export type LogRecord = Use | Offer | Saving | Thinking;

export const MCP_PREFIX = "mcp:";

/** pi takes names that differ only in `-` and `_` for one server. */
export const serverKey = (server: string): string => server.replaceAll("-", "_");

/**
 * pi lists `/lean` under whichever of our packages started first, but it is no use of that package. Another extension's
 * `/lean` counts as usual. A package that is run from source has no `pi-` in its name.
 */
export const isLeanCommand = (name: string, extension: unknown): boolean =>
	LEAN_COMMANDS.includes(name) &&
	typeof extension === "string" &&
	Object.hasOwn(PACKAGES, extension.replace(/^pi-/, ""));
