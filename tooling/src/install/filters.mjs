// pi's rules for the patterns that turn extensions on and off. See "Select package resources" in its docs/packages.md.
import path from "node:path";

/** @param {string} file */
const withSlashes = (file) => file.replaceAll(path.sep, "/");

/**
 * @param {string} pattern `+` and `-` name one path. `!` and a plain pattern are globs.
 * @param {string} file
 * @param {string} base
 */
function matches(pattern, file, base) {
	const text = withSlashes(pattern.replace(/^[!+-]/, ""));
	const spellings = [path.relative(base, file), file].map(withSlashes);
	if (/^[+-]/.test(pattern)) return spellings.includes(text.replace(/^\.\//, ""));
	const isGlob = /[*?[{(]/.test(text);
	return [...spellings, path.basename(file)].some((each) => each === text || (isGlob && path.matchesGlob(each, text)));
}

/** @param {string} pattern */
export const isOverride = (pattern) => /^[!+-]/.test(pattern);

/**
 * @param {string[]} patterns
 * @param {string} file
 * @param {string} base
 */
export function passes(patterns, file, base) {
	const matching = patterns.filter((pattern) => matches(pattern, file, base));
	const signs = matching.map((pattern) => pattern[0]);
	if (signs.includes("-")) return false;
	if (signs.includes("+")) return true;
	return !signs.includes("!") && (matching.length > 0 || patterns.every(isOverride));
}

/**
 * For an entry with `autoload: false`, where the last match counts. Undefined if no pattern names the file.
 * @param {string[]} patterns
 * @param {string} file
 * @param {string} base
 */
export function lastVerdict(patterns, file, base) {
	const last = patterns.findLast((pattern) => matches(pattern, file, base));
	return last === undefined ? undefined : !/^[!-]/.test(last);
}
