// Finds and classifies the lines of one file that mention a target symbol. judge-mention.ts defines the terms.
import { createForwardLineScanner, type Line, type Literal, lastStartingBy, literalAt } from "@pi-lean/core/outline";
import { cutText, getOrInsert } from "@pi-lean/core/text";
import { once } from "es-toolkit/function";
import { type Definition, definitionsAround } from "../facts/definitions.ts";
import type { Source } from "../facts/read-facts.ts";
import { hasTags, ignoresCase, isStoreAt, isTagAt, tagOf } from "../facts/spellings.ts";
import { copyOf } from "../facts/words.ts";
import { patternOf } from "../repository/find-files.ts";
import {
	aliasesIn,
	createJudge,
	isNamelessDefault,
	type Judge,
	type Lookups,
	type MemberEvidence,
	type Mention,
	nameOf,
	type TargetSymbol,
} from "./judge-mention.ts";

const MAX_LINE_CHARS = 200;
/** A line that is longer than this is not worth trimming to see whether it fits. */
const MAX_INDENTED_CHARS = 4 * MAX_LINE_CHARS;
/** When a line is cut, this much is kept before the name. */
const LEAD_CHARS = 80;
const MAX_MENTIONS = 50_000;
/** Ends in a member access, and captures the names before it: `a.b` in `a.b.`, `a::b` in `a::b::`, and none in `f().`. */
const QUALIFIERS = /(?:([\w$]+(?:(?:\??\.|::)[\w$]+)*)|[^.\s])?\s*(?:\??(?<!\.)\.|::|->)[ \t]*$/;
const MAX_QUALIFIER_CHARS = 160;
/** A string of only names or a type: `"run"` in `getattr`, `"app.jobs.run"` in a mock, or `"list[Job] | None"`. */
const NAMING_STRING = /^["'`](?:[\w.:#[\]]|, ?| ?\| ?){1,200}["'`]$/;
/** `on(`, `addEventListener(`, `===`, `case` or `type:`. The next string is an event or a state, not a member. */
const BEFORE_EVENT_NAME = /(?:(?:Listener|\b(?:on|once|off|emit))\(|[=!]=|\bcase|\btype:)\s*$/;
const MAX_CHARS_BEFORE_EVENT = 20;

/** Surest first. `other` is another symbol of that name. `text` is a comment, a string or a file that is not code. */
const KINDS = ["direct", "possible", "other", "text"] as const;

export interface Use {
	kind: (typeof KINDS)[number];
	line: number;
	/** The line without its indentation. */
	code: string;
	/** The name as the line has it, which may be an alias. */
	name: string;
	/** The innermost symbol, or labelled block such as a test, around the use. */
	within?: Definition;
	/** The line is inside the target's definition. */
	isInTarget: boolean;
	isImport: boolean;
	/** `code` is cut short at its end, and the line has a further mention, which may be in the part that was cut. */
	mayHideMoreUses?: boolean;
}

/** A target that a name may mean. The judge is made on first use, since most names never occur in code. */
type PossibleTarget = { target: TargetSymbol; isAlias: boolean; judge(): Judge };

function codeOf(text: string, line: Line, offset: number): string {
	const whole = line.to - line.from <= MAX_INDENTED_CHARS ? text.slice(line.from, line.to).trim() : undefined;
	if (whole && whole.length <= MAX_LINE_CHARS) return whole;
	const from = Math.max(line.from, offset - LEAD_CHARS);
	const to = Math.min(line.to, from + 2 * MAX_LINE_CHARS);
	const piece = text.slice(from, to).trim().toWellFormed();
	return (from > line.from ? "…" : "") + cutText(piece, MAX_LINE_CHARS);
}

function qualifiersBefore({ text, language }: Source, offset: number): string[] | undefined {
	if (!/[.:>]\s?$/.test(text.slice(Math.max(0, offset - 2), offset))) return undefined;
	// Members follow `->` in C and PHP, and a single `:` in Lua. In PHP, `.` joins strings.
	const { hasArrows, hasColons, hasNoDots } = language?.references ?? {};
	const before = text.slice(Math.max(0, offset - MAX_QUALIFIER_CHARS), offset);
	const match = QUALIFIERS.exec(hasColons ? before.replaceAll(":", ".") : before);
	const operatorEnd = match?.[0].trimEnd().at(-1);
	if (!match || (operatorEnd === ">" && !hasArrows) || (operatorEnd === "." && hasNoDots)) return undefined;
	return match[1]?.split(/\??\.|::/) ?? [];
}

/** Names can also have a `$` in JavaScript, a `-` in shell and CSS, and a last `?` or `!` in Ruby and Elixir. */
function isPartOfLongerName({ path, text, family }: Source, offset: number, name: string): boolean {
	const before = text.slice(Math.max(0, offset - 2), offset);
	const after = text.slice(offset + name.length, offset + name.length + 2);
	if (family === "javascript") return (before.endsWith("$") && !isStoreAt(path, text, offset)) || after.startsWith("$");
	if (family === "bash") return /\w-$/.test(before) || (/^-\w/.test(after) && !before.includes("$"));
	if (family === "css") return before.endsWith("-") || after.startsWith("-");
	return (family === "ruby" || family === "elixir") && /\w$/.test(name) && /^[!?](?!=)/.test(after);
}

/** The comment or string at the offset. One that contains a definition is rejected, as it is misread JSX text. */
function verifiedLiteralAt({ literals, definitions }: Source, offset: number): Literal | undefined {
	const literal = literalAt(literals(), offset);
	const lastDefinition = literal && definitions[lastStartingBy(definitions, literal.to - 1)];
	return literal && lastDefinition && lastDefinition.from > literal.from ? undefined : literal;
}

/** All that the import statement at the offset imports. Imports from one statement share their `from` and `to`. */
function importsAt({ imports }: Source, offset: number): Mention["imports"] {
	const last = lastStartingBy(imports, offset);
	const statement = imports[last];
	if (!statement || offset >= statement.to) return [];
	return imports.slice(lastStartingBy(imports, statement.from - 1) + 1, last + 1);
}

/** Classifies a name in a comment, a string or a file of another language. Undefined if it is not worth listing. */
function kindInText(
	{ path, text }: Source,
	{ name, offset }: Mention,
	candidates: PossibleTarget[],
	literal?: Literal,
) {
	if (candidates.every(({ isAlias }) => isAlias)) return undefined;
	const isMember = candidates.every(({ target }) => target.path.length > 1);
	const beforeQuote = text.slice(Math.max(0, offset - 1 - MAX_CHARS_BEFORE_EVENT), offset - 1);
	if (isMember && BEFORE_EVENT_NAME.test(beforeQuote)) return "text";
	const isNamingString = literal?.isComment === false && NAMING_STRING.test(text.slice(literal.from, literal.to));
	if (!isNamingString || text[offset + name.length] === ".") return "text";
	// A string that names a top-level symbol of its own file is taken for an export, as in Python's `__all__ = ["run"]`.
	const isExported = candidates.some(({ target }) => target.file === path && target.path.length === 1);
	return isExported ? "direct" : "possible";
}

/** Classifies a name in code. An alias is often a common word, so it is listed only where it surely means a target. */
function kindInCode(source: Source, mention: Mention, candidates: PossibleTarget[]) {
	const { name, offset, imports } = mention;
	const isAlias = candidates.every((each) => each.isAlias);
	// In `from jobs import run`, `jobs` is only part of the module's path. `export { a as b }` has no module.
	const isImportedName = imports.some((each) => each.name === name || each.as === name || !each.module);
	const isInModulePath = !isImportedName && imports.some(({ module }) => module.includes(name));
	if (isInModulePath) return isAlias ? undefined : "text";
	// Outside an import or an export, `default` is the keyword of a `switch`, or a key.
	const followsExport = /export\s$/.test(source.text.slice(offset - "export ".length, offset));
	if (name === "default" && isAlias && imports.length === 0 && !followsExport) return undefined;
	const qualified = { ...mention, qualifiers: qualifiersBefore(source, offset) };
	const verdicts: Use["kind"][] = candidates.map(({ judge }) => judge()(qualified));
	const surest = KINDS.find((kind) => verdicts.includes(kind));
	return isAlias && surest !== "direct" ? undefined : surest;
}

/** Also returns the file's `aliases` for the targets. `isCut` says that the search stopped at `MAX_MENTIONS`. */
export function findUses(
	source: Source,
	targets: readonly TargetSymbol[],
	lookups: Lookups,
	evidence: Map<TargetSymbol, MemberEvidence>,
): { uses: Use[]; aliases: string[]; isCut: boolean } {
	const { path, text, definitions } = source;
	const { family } = lookups;
	// In a file of another language family than the targets', a name counts only as text.
	const isCode = source.family === family;
	if (isCode) lookups.resolver.learn(path, source.imports);
	const candidatesByName = new Map<string, PossibleTarget[]>();
	const aliases = new Set<string>();
	for (const target of targets) {
		const aliasesHere = isCode ? aliasesIn(source, target, lookups) : [];
		for (const alias of aliasesHere) aliases.add(alias);
		const judge = once(() => createJudge(source, target, lookups, evidence.get(target)));
		for (const name of new Set([nameOf(target), ...aliasesHere, ...(isCode ? (target.otherNames ?? []) : [])])) {
			const isAlias = name !== nameOf(target) || isNamelessDefault(target, family);
			getOrInsert(candidatesByName, name, () => []).push({ target, isAlias, judge });
		}
	}

	const lineAt = createForwardLineScanner(text);
	const uses: Use[] = [];
	let mentionCount = 0;
	const component = definitions.find(({ isComponent }) => isComponent);
	const names = [...candidatesByName.keys()];
	// In a Vue template, the component `TodoItem` may be written as the tag `todo-item`.
	const nameByTag = new Map(isCode && hasTags(path) ? names.map((name) => [tagOf(name) ?? name, name]) : []);
	const nameByLowerCase = new Map(names.map((name) => [name.toLowerCase(), name]));
	for (const { 0: written, index } of text.matchAll(patternOf([...names, ...nameByTag.keys()], ignoresCase(family)))) {
		if (++mentionCount > MAX_MENTIONS) break;
		const asTag = isTagAt(text, index, written) ? nameByTag.get(written) : undefined;
		const name = candidatesByName.has(written) ? written : (asTag ?? nameByLowerCase.get(written.toLowerCase()));
		if (!name || isPartOfLongerName(source, index, written)) continue;
		const candidates = candidatesByName.get(name) ?? [];
		const imports = isCode ? importsAt(source, index) : [];
		const literal = verifiedLiteralAt(source, index);
		// A string in an import is the path of a module.
		if (imports.length > 0 && literal?.isComment === false) continue;
		const mention = { name, offset: index, imports };
		const kind =
			isCode && !literal ? kindInCode(source, mention, candidates) : kindInText(source, mention, candidates, literal);
		if (!kind) continue;
		const line = lineAt(index);
		// A line is listed once, as its surest mention.
		const previous = uses.at(-1);
		if (previous?.line === line.number) {
			if (kind !== "text" && previous.code.endsWith("…")) previous.mayHideMoreUses = true;
			if (KINDS.indexOf(kind) >= KINDS.indexOf(previous.kind)) continue;
			uses.pop();
		}
		const around = definitionsAround(definitions, index);
		const isInTarget = candidates.some(
			({ target }) => target.file === path && around.some((each) => each.path.join() === target.path.join()),
		);
		// A use inside an inner function is attributed to the function around it, which is what other code can call.
		const within = around.find(({ isLocal }) => !isLocal) ?? (imports.length === 0 ? component : undefined);
		const isImport = imports.length > 0 && !within?.path.length;
		// A use outlives the file's text, which a substring would keep in memory. Hence the copies.
		const code = copyOf(codeOf(text, line, index));
		uses.push({ kind, line: line.number, code, name: copyOf(name), within, isInTarget, isImport });
	}
	return { uses, aliases: [...aliases], isCut: mentionCount > MAX_MENTIONS };
}
