// Finds the lines of one file that mention any of the target symbols, and classifies each.
import type { Literal } from "@pi-lean/core/outline";
import { createLineFinder, type Line, lastStartingBy, literalAt } from "@pi-lean/core/outline";
import { cutText } from "@pi-lean/core/text";
import { type Definition, definitionsAround } from "../facts/definitions.ts";
import type { Source } from "../facts/read-facts.ts";
import { hasTags, ignoresCase, isStoreAt, isTagAt, tagOf } from "../facts/spellings.ts";
import { patternOf } from "../repository/find-files.ts";
import {
	aliasesIn,
	createJudge,
	isNamelessDefault,
	type Lookups,
	type MemberEvidence,
	type Mention,
	nameOf,
	type TargetSymbol,
	type Verdict,
} from "./judge-mention.ts";

const MAX_LINE_CHARS = 200;
/** Of a longer line, this much is kept before the name. */
const LEAD_CHARS = 80;
const MAX_MENTIONS = 50_000;
const QUALIFIERS = /(?:([\w$]+(?:(?:\??\.|::)[\w$]+)*)|[^.\s])?\s*(?:\??(?<!\.)\.|::|->)[ \t]*$/;
/** A string that is nothing but a name, a path to one or a type, as in `__all__`, `getattr`, a mock or an annotation. */
const NAMING_STRING = /^["'`](?:[\w.:#[\]]|, ?| ?\| ?){1,200}["'`]$/;

/** What stands before a string that names an event or a state, and so no member. */
const BEFORE_EVENT_NAME = /(?:(?:Listener|\b(?:on|once|off|emit))\(|[=!]=|\bcase|\btype:)\s*$/;

/** From the surest to the least sure. `text` is a comment, a string or a file that is not code. */
export const KINDS = ["direct", "possible", "other", "text"] as const;

export interface Use {
	kind: Verdict | "text";
	line: number;
	/** The line without its indentation. */
	code: string;
	/** The name as the line has it, which may be an alias. */
	name: string;
	/** The innermost symbol or labelled block around it. */
	within?: Definition;
	/** The line is inside the symbol's own definition. */
	isOwn: boolean;
	isImport: boolean;
	/** The line is too long to show, and has the name again. */
	isCutBeforeMore?: boolean;
}

export interface FileUses {
	uses: Use[];
	/** The names that the file gives to the symbols, besides their own. */
	aliases: string[];
	/** The file has more than `MAX_MENTIONS`, and the rest were not looked at. */
	isCut: boolean;
}

function codeOf(text: string, line: Line, offset: number): string {
	const whole = line.to - line.from <= 4 * MAX_LINE_CHARS ? text.slice(line.from, line.to).trim() : undefined;
	if (whole && whole.length <= MAX_LINE_CHARS) return whole;
	const from = Math.max(line.from, offset - LEAD_CHARS);
	const piece = text
		.slice(from, Math.min(line.to, from + 2 * MAX_LINE_CHARS))
		.trim()
		.toWellFormed();
	return (from > line.from ? "…" : "") + cutText(piece, MAX_LINE_CHARS);
}

function qualifiersBefore({ text, language }: Source, offset: number): string[] | undefined {
	if (!/[.:>]\s?$/.test(text.slice(Math.max(0, offset - 2), offset))) return undefined;
	const { hasArrows, hasColons, hasNoDots } = language?.references ?? {};
	const before = text.slice(Math.max(0, offset - 160), offset);
	const match = QUALIFIERS.exec(hasColons ? before.replaceAll(":", ".") : before);
	const mark = match?.[0].trimEnd().at(-1);
	if (!match || (mark === ">" && !hasArrows) || (mark === "." && hasNoDots)) return undefined;
	return match[1]?.split(/\??\.|::/) ?? [];
}

/** Beside letters, names can have a `$` in JavaScript, a `-` in shell and CSS, and a last `?` or `!` in Ruby and Elixir. */
function isPartOfLongerName({ path, text, family }: Source, offset: number, name: string): boolean {
	const before = text.slice(Math.max(0, offset - 2), offset);
	const after = text.slice(offset + name.length, offset + name.length + 2);
	if (family === "javascript") return (before.endsWith("$") && !isStoreAt(path, text, offset)) || after.startsWith("$");
	if (family === "bash") return /\w-$/.test(before) || (/^-\w/.test(after) && !before.includes("$"));
	if (family === "css") return before.endsWith("-") || after.startsWith("-");
	return (family === "ruby" || family === "elixir") && /\w$/.test(name) && /^[!?](?!=)/.test(after);
}

/**
 * The scan can mistake JSX text for the start of a comment or a string. A literal with a definition inside is such a
 * mistake.
 */
function trueLiteralAt({ literals, definitions }: Source, offset: number): Literal | undefined {
	const literal = literalAt(literals(), offset);
	const lastDefinition = literal && definitions[lastStartingBy(definitions, literal.to - 1)];
	return literal && lastDefinition && lastDefinition.from > literal.from ? undefined : literal;
}

function importsAt({ imports }: Source, offset: number): Mention["imports"] {
	const last = imports[lastStartingBy(imports, offset)];
	return last && offset < last.to
		? imports.slice(lastStartingBy(imports, last.from - 1) + 1, lastStartingBy(imports, offset) + 1)
		: [];
}

/** `family` is that of the symbols' own file. In a file of another, a name is only text. */
export function findUses(
	source: Source,
	targets: readonly TargetSymbol[],
	family: string,
	lookups: Lookups,
	evidence: Map<TargetSymbol, MemberEvidence>,
): FileUses {
	const { path, text, definitions } = source;
	const isCode = source.family === family;
	if (isCode) lookups.resolver.learn(path, source.imports);
	const judges = new Map<string, { target: TargetSymbol; judge: (mention: Mention) => Verdict; isAlias: boolean }[]>();
	const aliases = new Set<string>();
	for (const target of targets) {
		const own = isCode ? aliasesIn(source, target, lookups) : [];
		for (const alias of own) aliases.add(alias);
		let judge: ReturnType<typeof createJudge> | undefined;
		const lazyJudge = (mention: Mention) => {
			judge ??= createJudge(source, target, lookups, evidence.get(target));
			return judge(mention);
		};
		for (const name of new Set([nameOf(target), ...own, ...(isCode ? (target.otherNames ?? []) : [])]))
			judges.set(name, [
				...(judges.get(name) ?? []),
				{ target, judge: lazyJudge, isAlias: name !== nameOf(target) || isNamelessDefault(target, family) },
			]);
	}

	function kindOf(name: string, offset: number, imports: Mention["imports"]): Use["kind"] | undefined {
		const candidates = judges.get(name) ?? [];
		const isOwnName = candidates.some(({ isAlias }) => !isAlias);
		const literal = trueLiteralAt(source, offset);
		if (literal && imports.length > 0 && !literal.isComment) return undefined;
		if (!isCode || literal) {
			const isQuotedName =
				literal?.isComment === false &&
				NAMING_STRING.test(text.slice(literal.from, literal.to)) &&
				text[offset + name.length] !== ".";
			if (!isOwnName) return undefined;
			const isOfMember = candidates.every(({ target }) => target.path.length > 1);
			if (isOfMember && BEFORE_EVENT_NAME.test(text.slice(Math.max(0, offset - 21), offset - 1))) return "text";
			// As in `__all__`.
			const isExported = candidates.some(({ target }) => target.file === path && target.path.length === 1);
			return isQuotedName ? (isExported ? "direct" : "possible") : "text";
		}
		// The path of a module that happens to have the name.
		if (imports.length > 0 && !imports.some((each) => each.name === name || each.as === name || !each.module)) {
			if (imports.some(({ module }) => module.includes(name))) return isOwnName ? "text" : undefined;
		}
		if (name === "default" && !isOwnName && imports.length === 0 && !/export\s$/.test(text.slice(offset - 7, offset)))
			return undefined;
		const mention = { name, offset, imports, qualifiers: qualifiersBefore(source, offset) };
		const verdicts = candidates.map(({ judge }) => judge(mention));
		if (verdicts.includes("direct")) return "direct";
		return isOwnName ? KINDS.find((kind) => kind !== "text" && verdicts.includes(kind)) : undefined;
	}

	const lineAt = createLineFinder(text);
	const uses: Use[] = [];
	let count = 0;
	const component = definitions[0]?.to === 0 ? definitions[0] : undefined;
	const names = [...judges.keys()];
	const byTag = new Map(isCode && hasTags(path) ? names.map((name) => [tagOf(name) ?? name, name]) : []);
	const byLowerCase = new Map(names.map((name) => [name.toLowerCase(), name]));
	for (const { 0: written, index } of text.matchAll(patternOf([...names, ...byTag.keys()], ignoresCase(family)))) {
		if (++count > MAX_MENTIONS) break;
		const asTag = isTagAt(text, index, written) ? byTag.get(written) : undefined;
		const name = judges.has(written) ? written : (asTag ?? byLowerCase.get(written.toLowerCase()));
		if (!name || isPartOfLongerName(source, index, written)) continue;
		const imports = isCode ? importsAt(source, index) : [];
		const kind = kindOf(name, index, imports);
		if (!kind) continue;
		const line = lineAt(index);
		const previous = uses.at(-1);
		if (previous?.line === line.number) {
			if (kind !== "text" && previous.code.endsWith("…")) previous.isCutBeforeMore = true;
			if (KINDS.indexOf(kind) >= KINDS.indexOf(previous.kind)) continue;
			uses.pop();
		}
		const around = definitionsAround(definitions, index);
		const isOwn = (judges.get(name) ?? []).some(
			({ target }) => target.file === path && around.some((each) => each.path.join() === target.path.join()),
		);
		// A use inside an inner function is attributed to the function around it, which is what other code can call.
		const within = around.find(({ isLocal }) => !isLocal) ?? (imports.length === 0 ? component : undefined);
		const isImport = imports.length > 0 && !within?.path.length;
		uses.push({ kind, line: line.number, code: codeOf(text, line, index), name, within, isOwn, isImport });
	}
	return { uses, aliases: [...aliases], isCut: count > MAX_MENTIONS };
}
