// Whether a run is stuck: the same command, or edits of the same file, have failed in several replies in a row.
import type { Call, Conversation } from "@pi-lean/core/session";
import { textOf } from "@pi-lean/core/text";

/** A test that fails, and fails again after a fix, is ordinary work. The third failure is not. */
const STUCK_FAILURES = 3;

const EDITING_TOOLS = ["edit", "write"];
/** These are run for their answer, and exit with an error when the answer is no. */
const LOOK_UP =
	/^(?:grep|rg|ls|cat|find|diff|test|\[|which|sed|head|tail|git (?:diff|grep|show|log)|gh (?:pr checks|run)) /;
/** What only chooses how much of the output is shown, as in `npm test 2>&1 | tail -20`. */
const OUTPUT_FILTER = /\s*(?:2>&1\s*)?(?:\|\s*(?:tail|head|grep|rg|tee)\b.*)?$/;
/** A filter hides the exit code. Then the verdict of a test runner or a compiler tells, near the end of the output. */
const FAILED_VERDICT =
	/^(?:--- )?FAIL\b|^error(?:\[\w+\])?: |\berror TS\d+|^npm (?:ERR!|error)|\b[1-9]\d* (?:fail(?:ed|ing|ures?)?|errors?)\b/m;
/** `npm test | grep FAIL` exits with an error when the tests pass. */
const PIPED_TO_SEARCH = /\| *(?:grep|rg) /;
const CHANGE_OF_FOLDER = /^cd \S+ && /;
const [MAX_COMMAND_CHARS, VERDICT_CHARS] = [2000, 2000];

export interface Stuck {
	/** The command, or "editing" and the path. */
	attempt: string;
	failures: number;
}

function attemptOf({ tool, args: { command, path } }: Call): string | undefined {
	if (EDITING_TOOLS.includes(tool) && typeof path === "string") return `editing ${path.replace(/^\.\//, "")}`;
	if (typeof command !== "string") return undefined;
	const plain = command.slice(0, MAX_COMMAND_CHARS).replace(/\s+/g, " ").trim().replace(OUTPUT_FILTER, "");
	return LOOK_UP.test(plain.replace(CHANGE_OF_FOLDER, "")) ? undefined : plain;
}

function hasCallFailed({ args, result }: Call): boolean {
	if (!result) return false;
	const { isError, content } = result.message;
	const command = typeof args.command === "string" ? args.command : "";
	if (isError && !PIPED_TO_SEARCH.test(command)) return true;
	return command.includes("|") && FAILED_VERDICT.test(textOf(content).slice(-VERDICT_CHARS));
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
		if (failures >= STUCK_FAILURES) return { attempt: attempt.replace(CHANGE_OF_FOLDER, ""), failures };
	}
	return undefined;
}
