// Whether a command failed. The exit code tells, unless it is lost, as in `npm test | tail`. Then the output must tell.
import { stripVTControlCharacters } from "node:util";
import { doesWork } from "./programs.ts";
import type { Step } from "./steps.ts";

/** No pattern is tried on more of a line than this. */
const MAX_LINE_CHARS = 1000;

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join("|"));

/** How a shell or a runtime reports that a program died. */
const CRASH = anyOf(
	/\b(?:Segmentation fault|Bus error|Illegal instruction|Floating point exception|Abort trap|core dumped)\b/,
	/^(?:.*: line \d+: +\d+ )?(?:Killed|Aborted|Terminated)\b(?! [a-z])/,
	/\b(?:SIG(?:SEGV|ABRT|BUS|ILL|KILL)|[A-Z]\w+Sanitizer:|[Oo]ut of memory|OutOfMemoryError|[Ss]tack overflow)/,
	/^panic:|\bpanicked at\b|\bAssertion .* failed\b|^Command timed out\b/,
);

const COUNT_OF_FAILURES = /\b[1-9]\d* (?:fail(?:ed|ing|ures?)?|errors?)\b/;

/** How compilers, test runners and shells report a failure. Code that only handles errors must not match. */
const FAILURE = anyOf(
	/^[\s\-=[*]{0,8}(?:FAIL|ERROR|error\b[:[ ]|[Ff]atal\b|Traceback|not ok\b|\(fail\)|npm (?:ERR|error)|[✗✘×✕●] )/,
	/\b(?:FAILED|error TS\d+|command not found|No such file or directory|Permission denied)\b/,
	/^(?:E )?\s*[\w.]*(?:Error|Exception): |:\d+:(?:\d+:)? (?:error|undefined|cannot)\b|^make(?:\[\d+\])?: \*\*\* /,
	COUNT_OF_FAILURES,
);

/**
 * A test runner's or a compiler's final report of failure. This is stricter than `FAILURE`, since a passing test may
 * log a line that starts with "ERROR".
 */
const FAILED_VERDICT = anyOf(
	/^\s*(?:--- )?FAIL(?:ED)?\b|^error\[\w+\]: |\berror TS\d+|:\d+:\d+: (?:fatal )?error\b/,
	/^npm (?:ERR!|error)|^make(?:\[\d+\])?: \*\*\* |^Traceback |: command not found$|^(?:#|ℹ) fail [1-9]/,
	COUNT_OF_FAILURES,
	CRASH,
);
/** Compilers end on such a line, but passing tests log one too, so a later `NO_FAILURES` line overrules it. */
const ERROR_LINE = /^error: /;
const NO_FAILURES = /\b0 fail(?:ed|ing|ures?)?\b/;
const STOPPED_BY_PI = /\nCommand (?:timed out|aborted)[^\n]*$/;

const plainLine = (line: string): string => stripVTControlCharacters(line.slice(0, MAX_LINE_CHARS)).trimEnd();

export const reportsCrash = (line: string): boolean => CRASH.test(plainLine(line));

export const reportsTrouble = (line: string): boolean => reportsCrash(line) || FAILURE.test(plainLine(line));

function hasFailedVerdict(output: string): boolean {
	const lines = output.split("\n").map(plainLine);
	const lastMatchOf = (pattern: RegExp) => lines.findLastIndex((line) => pattern.test(line));
	return lastMatchOf(FAILED_VERDICT) !== -1 || lastMatchOf(ERROR_LINE) > lastMatchOf(NO_FAILURES);
}

/**
 * What shows that the work of a command failed, if anything does. A command that only looks something up never fails
 * in this sense, whatever it prints: `grep` exits with an error when it finds nothing, and a log is full of old errors.
 */
export function failureShownBy(
	steps: readonly Step[],
	{ isError, output }: { isError: boolean; output: string },
): "exit code" | "output" | undefined {
	const working = steps.filter(doesWork);
	if (steps.length > 0 && working.length === 0) return undefined;
	// Only a working step's exit code counts: `npm test | grep FAIL` exits with an error when the tests pass.
	const exitCodeTells = steps.length === 0 || working.some(({ decidesExitCode }) => decidesExitCode);
	if (isError && (exitCodeTells || STOPPED_BY_PI.test(`\n${output}`))) return "exit code";
	const isExitCodeLost = working.some(({ decidesExitCode }) => !decidesExitCode);
	return isExitCodeLost && hasFailedVerdict(output) ? "output" : undefined;
}

/** A command reduced to the steps that do work: `npm test` for `npm test 2>&1 | tail`. */
export const attemptOf = (steps: readonly Step[]): string =>
	steps
		.filter(doesWork)
		.map(({ source, folder, hereTexts }) =>
			[source, ...(folder === "." ? [] : [`in ${folder}`]), ...hereTexts].join(" "),
		)
		.join("; ");
