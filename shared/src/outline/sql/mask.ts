// Masks SQL: blanks its comments, strings and data, so that patterns see only its keywords and names.

import { blanked } from "../../text/index.ts";
import { trimmedRange } from "../model/source.ts";

/** Each pattern also matches a literal that is never closed, which keeps the search linear. */
const COMMENTS = String.raw`--[^\n]*|/\*(?!!)[\s\S]*?(?:\*/|$)|(?<![^\n])#[^\n]*|\{#[\s\S]*?(?:#\}|$)`;
/** Oracle's `q'[it's]'`, in which any character can be the quote. */
const ALTERNATIVE_QUOTES = String.raw`\bn?q'(?:\[[\s\S]*?(?:\]'|$)|\{[\s\S]*?(?:\}'|$)|\([\s\S]*?(?:\)'|$)|<[\s\S]*?(?:>'|$)|(?<quote>[^\s'])[\s\S]*?(?:\k<quote>'|$))`;
/** mysqldump wraps triggers and views in comments that start with `/*!50003`. MySQL runs them, so their SQL stays. */
const VERSION_DELIMITERS = String.raw`/\*!\d*|\*/`;
const ESCAPED_STRING = String.raw`'[^'\\]*(?:\\[\s\S][^'\\]*)*'?`;
const QUOTED_NAMES = String.raw`"[^"\n]*"|${"`[^`\\n]*`"}|\[[\w ]{1,128}\]`;
/** PostgreSQL's `$$…$$` and `$tag$…$tag$`. */
const DOLLAR_QUOTED = String.raw`(?<![\w$])\$(?<tag>[A-Za-z_]\w{0,60}|)\$[\s\S]*?(?:\$\k<tag>\$|$)`;
/** The data after `COPY … FROM stdin;`, up to the line `\.`. */
const COPIED_ROWS = String.raw`\n(?<=\bFROM stdin[^;\n]{0,80};[ \t\r]{0,80}\n)[\s\S]*?(?:(?<=\n)\\\.|$)`;
/** A line for psql, such as `\connect shop`. */
const CLIENT_COMMAND = String.raw`(?<![^\n])\\[^\n]*`;

const literals = (...forms: string[]) =>
	new RegExp([`(?<comment>${COMMENTS}|${VERSION_DELIMITERS})`, `(?<name>${QUOTED_NAMES})`, ...forms].join("|"), "gi");
const STANDARD = literals(
	ALTERNATIVE_QUOTES,
	`\\bE${ESCAPED_STRING}`,
	"'[^']*'?",
	DOLLAR_QUOTED,
	COPIED_ROWS,
	CLIENT_COMMAND,
);
/** In MySQL a backslash escapes a quote, and `$$` is a usual delimiter. */
const MYSQL = literals(ESCAPED_STRING, String.raw`"[^"\\]*(?:\\[\s\S][^"\\]*)*"`, "#[^\\n]*");
const SIGNS_OF_MYSQL = /^DELIMITER\s|\bENGINE ?=|\bAUTO_INCREMENT\b|^\/\*!\d|^(?:INSERT INTO|CREATE TABLE) `/im;
const ENDS_IN_CLOSER = /(?:'|\$|#\}|\*\/|\\\.)$/;

export interface MaskedSql {
	/** The text with the same length and lines. Comments are blank, strings are `'  '`, and quoted names are `"__"`. */
	masked: string;
	/** The text with only its comments blanked. */
	uncommented: string;
	/** A string or a comment runs to the end of the text, and may have swallowed statements. */
	isUnclosed: boolean;
}

export function maskSql(text: string): MaskedSql {
	let masked = "";
	let uncommented = "";
	let doneUpTo = 0;
	let isUnclosed = false;
	for (const { 0: found, index, groups = {} } of text.matchAll(SIGNS_OF_MYSQL.test(text) ? MYSQL : STANDARD)) {
		const before = text.slice(doneUpTo, index);
		const isComment = groups.comment !== undefined || found.startsWith("#");
		masked += before + (isComment ? blanked(found) : maskOf(found, groups.name !== undefined));
		uncommented += before + (isComment ? blanked(found) : found);
		doneUpTo = index + found.length;
		isUnclosed = doneUpTo === text.length && found.trim().includes("\n") && !ENDS_IN_CLOSER.test(found.slice(-2));
	}
	return { masked: masked + text.slice(doneUpTo), uncommented: uncommented + text.slice(doneUpTo), isUnclosed };
}

function maskOf(found: string, isName: boolean): string {
	if (isName) return `"${"_".repeat(found.length - 2)}"`;
	// A client's command and the rows after `COPY` need no semicolon, so they are given one.
	const closer = found.startsWith("\\") || found.startsWith("\n") ? ";" : "'";
	const inside = trimmedRange(found, 0, found.length);
	if (!inside || inside.to - inside.from < 2) return blanked(found);
	const { from, to } = inside;
	return `${found.slice(0, from)}'${blanked(found.slice(from + 1, to - 1))}${closer}${found.slice(to)}`;
}
