// Follows the checks of a run, such as its tests and builds: which of them fail, and how often a fix has not helped.
import {
	type Check,
	checksIn,
	failureShownBy,
	includesCheck,
	runsTests,
	stepsOfCall,
	vouchesFor,
} from "@pi-lean/core/commands";
import { type Call, type Conversation, perConversation } from "@pi-lean/core/session";
import { isEditOrWrite, textOf } from "@pi-lean/core/text";
import { type ChangeKind, changesMadeBy } from "./file-changes.ts";

/** The first failed fix raises the level. The higher level then gets this many tries before the next raise. */
const FAILED_FIXES_PER_RAISE = 2;
/** Not every fix can be seen, such as one that installs a package. So this many failures in a row count too. */
const FAILURES_PER_RAISE = 3;

/** A check that lacked its program or the network, or that the user stopped, says nothing about the code. */
const COULD_NOT_RUN = /: command not found|\bCould not resolve host\b|^Command aborted$/m;

export interface FailingCheck {
	/** The command, or "editing" and a path. */
	attempt: string;
	/** The replies in which it has failed since it last passed. A test that is written to fail is not counted. */
	failures: number;
	/** The failures that came after a change which was meant to fix it. */
	failedFixes: number;
	/** The number of the reply in which it last failed. */
	lastReply: number;
}

interface TrackedCheck extends FailingCheck {
	/** The checks in the command that failed. Which of them failed is not known. */
	checks: Check[];
	changesSinceFailure: Set<ChangeKind>;
	/** A test was written before the code that it needs, and no code has been changed since. */
	isWrittenToFail: boolean;
}

interface Progress {
	since: number;
	repliesRead: number;
	failing: TrackedCheck[];
	/** The changes that no check has tried yet. */
	untestedChanges: Set<ChangeKind>;
}

/** By how many steps a failing check calls for the level to be raised. */
export const raisesCalledFor = ({ failures, failedFixes }: FailingCheck): number =>
	Math.max(Math.ceil(failedFixes / FAILED_FIXES_PER_RAISE), Math.floor(failures / FAILURES_PER_RAISE));

function recordFailure(progress: Progress, checks: Check[], reply: number): void {
	const isSameCheck = (earlier: Check) =>
		checks.some((each) => includesCheck(each, earlier) || includesCheck(earlier, each));
	const before = progress.failing.find((each) => each.checks.some(isSameCheck));
	const changes = before?.changesSinceFailure ?? progress.untestedChanges;
	// A test is expected to fail if it is new, or was changed before the first failure. Editing a failing test is a fix.
	const hasFreshTest = changes.has("new test") || (!before && changes.has("test"));
	const isWrittenToFail = !changes.has("code") && (hasFreshTest || before?.isWrittenToFail === true);
	const isUnexpectedRepeat = before !== undefined && !isWrittenToFail && !hasFreshTest;
	const isFailedFix = isUnexpectedRepeat && changes.size > 0;
	// Calls that are made together fail together, so they count once.
	const isCounted = before ? isUnexpectedRepeat && (isFailedFix || before.lastReply !== reply) : !isWrittenToFail;
	progress.failing = progress.failing.filter((each) => each !== before);
	progress.failing.push({
		attempt: checks.map(({ source }) => source).join("; "),
		failures: (before?.failures ?? 0) + Number(isCounted),
		failedFixes: (before?.failedFixes ?? 0) + Number(isFailedFix),
		lastReply: reply,
		checks,
		changesSinceFailure: new Set(),
		isWrittenToFail,
	});
}

/** After `build && test` has failed, a pass of `build` alone settles nothing. So it is the last check that must pass. */
function recordPass(progress: Progress, passed: Check[]): void {
	progress.failing = progress.failing.filter(({ checks }) =>
		checks.slice(-1).some((last) => !passed.some((each) => vouchesFor(each, last))),
	);
}

/** Tracks failed edits or writes of one file as a failing check. Only their number counts: `failedFixes` stays 0. */
function trackEdit(progress: Progress, path: string, hasFailed: boolean, reply: number): void {
	const attempt = `editing ${path.replace(/^\.\//, "")}`;
	const before = progress.failing.find((each) => each.attempt === attempt);
	if (before?.lastReply === reply) return;
	progress.failing = progress.failing.filter((each) => each !== before);
	if (!hasFailed) return;
	const checks = [{ source: attempt, words: new Set([attempt]) }];
	const counts = { failures: (before?.failures ?? 0) + 1, failedFixes: 0, lastReply: reply };
	progress.failing.push({ attempt, ...counts, checks, changesSinceFailure: new Set(), isWrittenToFail: false });
}

function trackCall(progress: Progress, call: Call, cwd: string): void {
	const { tool, args, result, reply } = call;
	// A call without a result never ran, because its reply broke off.
	if (!result) return;
	for (const change of changesMadeBy(call, cwd)) {
		progress.untestedChanges.add(change);
		for (const each of progress.failing) each.changesSinceFailure.add(change);
	}
	const { isError, content } = result.message;
	if (isEditOrWrite(tool) && typeof args.path === "string") trackEdit(progress, args.path, isError, reply.number);

	const steps = stepsOfCall(args);
	const checks = checksIn(steps);
	if (checks.length === 0) return;
	const output = textOf(content);
	const hasFailed = failureShownBy(steps, { isError, output }) !== undefined;
	if (hasFailed && COULD_NOT_RUN.test(output)) return;
	if (hasFailed) recordFailure(progress, checks, reply.number);
	else recordPass(progress, checks);
	// A linter or a build may run between the writing of a test and its first run.
	if (checks.some(runsTests)) progress.untestedChanges.clear();
	else progress.untestedChanges.delete("code");
}

const progressOf = perConversation((): { current?: Progress } => ({}));

/** The checks that have failed after the entry at position `since`, and not passed again. Each reply is read once. */
export function failingChecks(conversation: Conversation, since: number): readonly FailingCheck[] {
	const { replies, cwd } = conversation;
	const state = progressOf(conversation);
	if (state.current?.since !== since) {
		const repliesRead = replies.findLastIndex(({ position }) => position < since) + 1;
		state.current = { since, repliesRead, failing: [], untestedChanges: new Set() };
	}
	const progress = state.current;
	for (const call of replies.slice(progress.repliesRead).flatMap(({ calls }) => calls)) trackCall(progress, call, cwd);
	progress.repliesRead = replies.length;
	return progress.failing;
}
