// Compiles a glob with picomatch, and corrects it where it differs from a shell, or misreads a usual folder name.
import picomatch from "picomatch";
import { formatCount, messageOf, typedSpelling } from "../../text/index.ts";
import { finishesInTime } from "./time-limit.ts";

const MAX_GLOB_CHARS = 4096;
const MAX_NUMBERS_IN_RANGE = 1000;
// Nothing can interrupt the engine while it compiles a regular expression. That takes longer with its length, and twice
// as long for each group like `{*,*}`, so both are limited.
const MAX_REGEX_CHARS = 20_000;
const MAX_COMBINATIONS = 10_000;

/** In picomatch's output: a `*`, and then plain characters or `?`, when another `*` comes next. */
const STAR_AND_TEXT_BEFORE_STAR = /\[\^\/\]\*\?((?:[^\\/[\](){}|?*+.^$]|\\[^\w/]|\[\^\/\])+)(?=\[\^\/\]\*\?)/g;

/** A glob that cannot be used. The message is the cause, without the glob. */
export class GlobError extends Error {
	override name = "GlobError";
}

/** `(auth)` is a folder's name. Parentheses are a group only after one of `?*+@!`, or around a `|`. */
const withLiteralParentheses = (glob: string): string => glob.replace(/(?<![?*+@!\\])\(([^()|]*)\)/g, "\\($1\\)");

/** `[...slug]` is a folder's name too, and not a set of characters. */
const withLiteralRoutes = (glob: string): string =>
	glob.replace(/\[+\.\.\.\w+\]+/g, (route) => route.replace(/[[\]]/g, "\\$&"));

const withLiteralFolderNames = (glob: string): string => withLiteralRoutes(withLiteralParentheses(glob));

/**
 * The regular expression for `{1..12}`, `{01..12..2}` or `{a..f}`. By itself picomatch makes a set of characters of any
 * range, so that `{1..12}` would be 1 or 2. It passes the parts between the dots, and then its options.
 */
function expandRange(...partsAndOptions: unknown[]): string {
	const parts = partsAndOptions.filter((part) => typeof part === "string");
	if (parts.length === 2 && parts.every((part) => /^\p{L}$/u.test(part))) return `[${parts.sort().join("-")}]`;
	const [from = "", to = "", step = "1"] = parts;
	if (parts.length > 3 || ![from, to, step].every((part) => /^-?\d{1,15}$/.test(part)))
		throw new GlobError("braces with .. must hold a range, such as {1..12} or {a..f}");
	const stride = Math.abs(Number(step)) || 1;
	const count = Math.floor(Math.abs(Number(to) - Number(from)) / stride) + 1;
	if (count > MAX_NUMBERS_IN_RANGE)
		throw new GlobError(`a range may hold at most ${formatCount(MAX_NUMBERS_IN_RANGE)} numbers`);
	const width = [from, to].some((part) => /^0\d/.test(part)) ? Math.max(from.length, to.length) : 0;
	const direction = Number(from) <= Number(to) ? 1 : -1;
	const numbers = Array.from({ length: count }, (_, index) => Number(from) + index * stride * direction);
	return `(?:${numbers.map((number) => String(number).padStart(width, "0")).join("|")})`;
}

const OPTIONS = {
	dot: true,
	nonegate: true,
	// Without this, `[!a]` means "! or a".
	posix: true,
	// Without this, picomatch silently takes an extglob that might be slow, such as `+(a|aa)`, for plain text.
	maxExtglobRecursion: false as const,
	expandRange,
};

/**
 * Rewrites `*text*` so that only the first occurrence of `text` is tried. No match is lost, since the second star can
 * match whatever follows. `*a*a*a*a*b` then takes one pass over a name, and not one for each way to divide the name.
 */
const withoutNeedlessBacktracking = (regex: string): string =>
	regex.replace(STAR_AND_TEXT_BEFORE_STAR, "(?:(?!$1)[^/])*$1");

export const isGlob = (text: string): boolean =>
	/[*?]/.test(text) || picomatch.scan(withLiteralFolderNames(text), { nonegate: true }).isGlob;

/** An upper bound on the ways to choose one alternative from each group. An extglob may also match nothing. */
function countCombinations(glob: string): number {
	const groups = glob.replace(/\\./gs, "").match(/[{(][^{(]*/g) ?? [];
	return groups.reduce((product, group) => product * (group.split(/[,|]/).length + (group[0] === "(" ? 1 : 0)), 1);
}

function regexFor(glob: string): RegExp {
	const { source } = picomatch.makeRe(glob, OPTIONS);
	if (source.length > MAX_REGEX_CHARS) throw new GlobError("the pattern is too complex");
	// With `s`, a `**` also passes a folder that has a line break in its name.
	return new RegExp(withoutNeedlessBacktracking(source), "s");
}

/**
 * Returns the test for a path with forward slashes, or throws a GlobError. Some globs make that test very slow, so run
 * it under a time limit. Accents, apostrophes and spaces match in any of the spellings that pi's `read` accepts.
 */
export function compileGlob(glob: string): (path: string) => boolean {
	if (glob.length > MAX_GLOB_CHARS) throw new GlobError("the pattern is too long");
	const escaped = withLiteralFolderNames(typedSpelling(glob));
	if (countCombinations(escaped) > MAX_COMBINATIONS)
		throw new GlobError(`its alternatives make more than ${formatCount(MAX_COMBINATIONS)} combinations`);
	const compiled: { regex?: RegExp } = {};
	try {
		finishesInTime(() => {
			compiled.regex = regexFor(escaped);
		});
	} catch (error) {
		throw error instanceof GlobError ? error : new GlobError(`the pattern is not a valid glob: ${messageOf(error)}`);
	}
	const { regex } = compiled;
	if (!regex) throw new GlobError("the pattern is too complex");
	return (path) => path === glob || regex.test(typedSpelling(path));
}
