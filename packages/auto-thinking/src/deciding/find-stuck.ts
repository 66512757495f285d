// Whether a run is stuck: the same command, or edits of the same file, have failed in several replies in a row.

import { attemptOf as attemptOfCommand, failureShownBy, stepsOf } from "@pi-lean/core/commands";
import type { Call, Conversation } from "@pi-lean/core/session";
import { textOf } from "@pi-lean/core/text";

/** A test that fails, and fails again after a fix, is ordinary work. The third failure is not. */
const STUCK_FAILURES = 3;

const EDITING_TOOLS = ["edit", "write"];

export interface Stuck {
	/** The command, or "editing" and the path. */
	attempt: string;
	failures: number;
}

function attemptOf({ tool, args: { command, path } }: Call): string | undefined {
	if (EDITING_TOOLS.includes(tool) && typeof path === "string") return `editing ${path.replace(/^\.\//, "")}`;
	return (typeof command === "string" && attemptOfCommand(stepsOf(command))) || undefined;
}

function hasCallFailed({ args, result }: Call): boolean {
	if (!result) return false;
	const { isError, content } = result.message;
	if (typeof args.command !== "string") return isError;
	return failureShownBy(stepsOf(args.command), { isError, output: textOf(content) }) !== undefined;
}

/**
 * Looks at what failed in the latest reply. Failures count back to the attempt's last success, the user's last prompt
 * or the entry at position `after`, whichever is latest.
 */
export function findStuck({ replies, entries, latestPrompt }: Conversation, after = 0): Stuck | undefined {
	const failed = replies.at(-1)?.calls.filter(hasCallFailed) ?? [];
	if (failed.length === 0) return undefined;
	const promptAt = entries.findLastIndex((entry) => entry.type === "message" && entry.message === latestPrompt);
	const run = replies.slice(replies.findLastIndex(({ position }) => position < Math.max(after, promptAt)) + 1);
	for (const attempt of new Set(failed.flatMap((call) => attemptOf(call) || []))) {
		// Calls that are made together fail together, often for one cause. So a reply is one try, whatever it holds.
		// A call without a result never ran, because its reply broke off.
		const tries = run
			.map(({ calls }) => calls.filter((call) => call.result && attemptOf(call) === attempt))
			.filter((calls) => calls.length > 0);
		const failures = tries.length - 1 - tries.findLastIndex((calls) => !calls.some(hasCallFailed));
		if (failures >= STUCK_FAILURES) return { attempt, failures };
	}
	return undefined;
}
