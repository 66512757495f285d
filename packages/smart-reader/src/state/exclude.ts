// The `exclude` setting: globs of the files whose reads are left as they are.
import { displayPath } from "@pi-lean/core/files";
import { compileExclusion, finishesInTime, isNameGlob } from "@pi-lean/core/files/glob";
import { cutText, messageOf } from "@pi-lean/core/text";

/** A `!` that re-includes files, as in `!src/a.ts` or `!(auth)` for a folder. In `!(*.test).ts` it is an extglob. */
const NEGATION = /^!(?!\()|^!(?=\([^()|*?]*\)[\\/]?$)/;
/** Longer globs and paths are always matched under a time limit. */
const MAX_SIMPLE_CHARS = 300;
/** Ordinary matches take microseconds. Only those slower than this count towards `MAX_SLOW_MS_PER_TICK`. */
const SLOW_MATCH_MS = 1;
const MAX_SLOW_MS_PER_TICK = 80;
const MAX_QUOTED_CHARS = 60;

/** The paths by which a glob can name a file: relative to the project, the same with a leading slash, and absolute. */
type FileNames = [relative: string, ...others: string[]];

interface Rule {
	written: string;
	isNegated: boolean;
	isSimple: boolean;
	matches(file: FileNames): boolean;
}

/** The config is loaded anew for each use, so the compiled globs are cached by their text. */
let compiled: { key: string; rules: Rule[] } | undefined;
/** Callers ask about many files without a pause, so slow matches are added up until pi's event loop next turns. */
let slowMsThisTick = 0;

const unusable = (written: string, cause: string): Error =>
	new Error(`"${cutText(written, MAX_QUOTED_CHARS)}" in "exclude" cannot be used: ${cause}`);

/** With two wildcards at most, a few alternatives and no repetition, there is too little to backtrack over. */
const isSimpleGlob = (glob: string): boolean =>
	glob.length <= MAX_SIMPLE_CHARS &&
	(glob.match(/\*+/g)?.length ?? 0) <= 2 &&
	(glob.match(/[{,[]/g)?.length ?? 0) <= 4 &&
	!/[|+]|[*?!@]\(|\.\./.test(glob);

function matcherFor(glob: string): Rule["matches"] {
	const matches = compileExclusion(glob);
	// A bare name such as `build` is tried only on the relative path, so that it cannot match a folder above the project.
	return isNameGlob(glob) ? ([relative]) => matches(relative) : (paths) => paths.some(matches);
}

function compileRule(written: string): Rule {
	const glob = written.replace(NEGATION, "");
	// A backslash is a Windows separator in `src\gen`, and an escape in `app/\[id\]`. Either reading may match.
	const readings = [...new Set([glob, glob.replaceAll("\\", "/")])].filter((reading) => /[^\\]$/.test(reading));
	try {
		const matchers = readings.map(matcherFor);
		const matches = (file: FileNames) => matchers.some((matcher) => matcher(file));
		return { written, isNegated: glob !== written, isSimple: isSimpleGlob(glob), matches };
	} catch (error) {
		throw unusable(written, messageOf(error));
	}
}

function matchesInTime(rule: Rule, file: FileNames): boolean {
	// A time limit costs a hundred times as much as a simple match, so a simple match runs without one.
	if (rule.isSimple && file.every(({ length }) => length <= MAX_SIMPLE_CHARS)) return rule.matches(file);
	let isMatch = false;
	let ms = 0;
	function match(): void {
		const started = performance.now();
		isMatch = rule.matches(file);
		ms = performance.now() - started;
	}
	const hasFinished = slowMsThisTick <= MAX_SLOW_MS_PER_TICK && finishesInTime(match);
	if (!hasFinished) throw unusable(rule.written, "it takes too long to match; use fewer wildcards");
	if (ms > SLOW_MATCH_MS) {
		if (slowMsThisTick === 0) setImmediate(forgetSlowMatches);
		// One long wait for a processor must not use up the whole allowance.
		slowMsThisTick += Math.min(ms, MAX_SLOW_MS_PER_TICK / 2);
	}
	return isMatch;
}

function forgetSlowMatches(): void {
	slowMsThisTick = 0;
}

/**
 * The last glob that matches decides. Unlike in .gitignore, `!` can take back a file whose folder is excluded.
 *
 * Throws for a glob that is invalid or too slow. The hook that asked then leaves the read alone, and status says why.
 */
export function isExcluded(globs: string[], absolute: string, cwd: string): boolean {
	const key = JSON.stringify(globs);
	if (compiled?.key !== key) compiled = { key, rules: globs.map(compileRule) };
	const relative = displayPath(absolute, cwd);
	const file: FileNames = [relative, `/${relative}`, absolute.replaceAll("\\", "/")];
	const deciding = compiled.rules.findLast((rule) => matchesInTime(rule, file));
	return deciding !== undefined && !deciding.isNegated;
}
