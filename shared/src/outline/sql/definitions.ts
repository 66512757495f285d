// The entry for a statement that creates or alters something.

import { cutText } from "../../text/index.ts";
import type { EntryMaker, RangeWithDoc } from "../entries/entries-by-offset.ts";
import { firstLineOf, oneLine } from "../entries/signature.ts";
import type { Entry, SymbolKind } from "../model/entry.ts";
import { type TextRange, trimmedRange } from "../model/source.ts";
import type { MaskedSql } from "./mask.ts";

const MAX_SIGNATURE_CHARS = 300;
/** A signature is looked for in this much of a statement. */
const HEAD_CHARS = 4000;

const OBJECTS: [kind: SymbolKind, keywords: string][] = [
	["function", "FUNCTION|PROC|PROCEDURE|(?:EVENT )?TRIGGER|AGGREGATE(?! FUNCTION)|EVENT|MACRO"],
	["module", "SCHEMA|DATABASE|PACKAGE(?: BODY)?|TYPE BODY"],
	["type", "TABLE|VIEW|TYPE|DOMAIN"],
	["variable", "INDEX(?: CONCURRENTLY)?|SEQUENCE|POLICY|RULE|EXTENSION|ROLE|USER(?! MAPPING)|SYNONYM|SERVER|COLLATION"],
];
/** A name in the masked text, where a quoted name has become `"___"` (see mask.ts). */
const WORD = String.raw`(?:"_*"|[\p{L}_#@][\p{L}\p{N}_$#@]*)`;
/** `CREATE OR REPLACE VIEW IF NOT EXISTS a.b`. Its groups are the verb, one for each row of `OBJECTS`, and the name. */
const DEFINITION = new RegExp(
	String.raw`^(?<verb>CREATE|ALTER)\s(?:(?!\b(?:ON|AS|FOR)\b)(?:[^;(]|\(\))){0,200}?\b(?:${OBJECTS.map(([, keywords]) => `(${keywords})`).join("|")})\s+(?:IF (?:NOT )?EXISTS\s+)?(?:ONLY\s+)?(?!(?:ON|IF|AUTHORIZATION)\s)(?<name>${WORD}(?:\.${WORD}){0,3})`,
	"iu",
);
const BODY = /\b(?:AS(?! ENUM\b)|IS|BEGIN|LANGUAGE|DECLARE|RETURN(?=\s*[(']))\b|;/i;
/** The bracket after a table's or a type's name, unless a query follows. */
const OPENS_COLUMNS = /^\s*(?:AS\s*)?\((?!\s*(?:SELECT|WITH)\b)/i;
/** The name that starts an item in a list of columns, unless the item is a constraint, an index or an option. */
const COLUMN = new RegExp(
	String.raw`^(?!(?:CONSTRAINT|PRIMARY|FOREIGN|UNIQUE|FULLTEXT|SPATIAL|CHECK|EXCLUDE|LIKE)\b|(?:KEY|INDEX)\b[^(]{0,200}\(\s*\D|\w+\s*=)${WORD}`,
	"iu",
);
const PACKAGE_MEMBER = new RegExp(String.raw`^([ \t]{0,40})(?:PROCEDURE|FUNCTION)\s+(${WORD})`, "gimu");

/** The parts of the name at an offset: `"public".users` becomes `["public", "users"]`. */
function pathAt({ uncommented }: MaskedSql, offset: number, maskedName: string): string[] {
	return [...maskedName.matchAll(/[^.]+/g)].map(({ 0: part, index }) => {
		const written = uncommented.slice(offset + index, offset + index + part.length);
		return part.startsWith('"') ? written.slice(1, -1) : written;
	});
}

/** SQL ignores case, so a name can also be asked for in lower or upper case. */
function named(path: string[]): Pick<Entry, "path" | "aliases"> {
	const others = [path.map((part) => part.toLowerCase()), path.map((part) => part.toUpperCase())];
	return { path, aliases: others.filter((other) => other.join() !== path.join()) };
}

/** The statement up to its body. A keyword inside the parameters' brackets does not start the body. */
function signatureOf({ masked, uncommented }: MaskedSql, { from, to }: TextRange, nameEnd: number): string {
	const rest = masked.slice(nameEnd, Math.min(to, nameEnd + HEAD_CHARS));
	const body = rest.replace(/\([^()]*(?:\([^()]*\)[^()]*)*\)/g, (inside) => "_".repeat(inside.length)).search(BODY);
	return cutText(oneLine(uncommented.slice(from, nameEnd + (body === -1 ? rest.length : body))), MAX_SIGNATURE_CHARS);
}

/** The comma-separated items inside the bracket at `open`. */
function itemsOfList(masked: string, open: number, end: number): TextRange[] {
	const items: TextRange[] = [];
	let start = open + 1;
	let depth = 0;
	for (let at = open; at < end; at++) {
		if (masked[at] === "(") depth++;
		else if (masked[at] === ")") depth--;
		if (depth > 1 || (depth === 1 && masked[at] !== ",")) continue;
		const item = trimmedRange(masked, start, at);
		if (item) items.push(item);
		if (depth === 0) break;
		start = at + 1;
	}
	return items;
}

function columnsOf(sql: MaskedSql, open: number, end: number, table: string[], makeEntry: EntryMaker): Entry[] {
	return itemsOfList(sql.masked, open, end).flatMap((item) => {
		const [name] = COLUMN.exec(sql.masked.slice(item.from, item.to)) ?? [];
		if (!name) return [];
		const path = [...table, ...pathAt(sql, item.from, name)];
		const signature = firstLineOf(sql.uncommented, item.from, item.to);
		return makeEntry("variable", item, signature, { ...named(path), brief: path.at(-1) ?? "" });
	});
}

/**
 * The procedures and functions of a package. Each runs up to the next one that is indented no deeper, or else to the
 * package's `END`.
 */
function routinesOf(sql: MaskedSql, { from, to }: TextRange, owner: string[], makeEntry: EntryMaker): Entry[] {
	const text = sql.masked.slice(from, to);
	const heads = [...text.matchAll(PACKAGE_MEMBER)];
	const packageEnd = Math.max(text.lastIndexOf("\n"), 0);
	return heads.flatMap(({ 0: head, 1: indent = "", 2: name = "", index }, position) => {
		let next = position + 1;
		while ((heads[next]?.[1]?.length ?? 0) > indent.length) next++;
		const nameEnd = from + index + head.length;
		const range = trimmedRange(sql.masked, from + index, Math.max(nameEnd, from + (heads[next]?.index ?? packageEnd)));
		const path = [...owner, ...pathAt(sql, nameEnd - name.length, name)];
		return range ? makeEntry("function", range, signatureOf(sql, range, nameEnd), named(path)) : [];
	});
}

/**
 * Undefined for a statement that is not a `CREATE` or `ALTER`. An `ALTER` has the kind `impl`, since it adds to
 * something that is declared elsewhere.
 */
export function definitionEntry(sql: MaskedSql, statement: RangeWithDoc, makeEntry: EntryMaker): Entry | undefined {
	const { from, to } = statement;
	const head = sql.masked.slice(from, Math.min(to, from + HEAD_CHARS));
	const match = DEFINITION.exec(head);
	const { verb = "", name } = match?.groups ?? {};
	// `match[0]` is the whole match and `match[1]` the verb, so the groups of `OBJECTS` start at 2.
	const [kind] = OBJECTS.find((_, position) => match?.[position + 2]) ?? [];
	if (!match || !name || !kind) return undefined;
	const nameEnd = from + match[0].length;
	const path = pathAt(sql, nameEnd - name.length, name);
	const brief = oneLine(sql.uncommented.slice(from, nameEnd));
	const details = { ...named(path), brief };
	if (verb.toUpperCase() === "ALTER")
		return makeEntry("impl", statement, signatureOf(sql, statement, nameEnd), details);

	const opening = kind === "type" && OPENS_COLUMNS.exec(head.slice(match[0].length))?.[0];
	const columns = opening ? columnsOf(sql, nameEnd + opening.length - 1, to, path, makeEntry) : [];
	if (columns.length === 0) {
		const members = kind === "module" ? routinesOf(sql, statement, path, makeEntry) : [];
		return makeEntry(kind, statement, signatureOf(sql, statement, nameEnd), { ...details, members });
	}
	// A table's line lists only the names of its columns. With their types, the outline would be as long as the text.
	const signature = `${brief} (${columns.map((column) => column.brief).join(", ")})`;
	const inline = signature.length <= 4 * MAX_SIGNATURE_CHARS;
	return makeEntry(kind, statement, inline ? signature : brief, { ...details, members: columns, inline });
}
