// Resolves the names that a symbol uses to the file's other symbols, by syntax alone.

import { groupBy } from "../../text/index.ts";
import type { ReferenceSyntax } from "../languages/language.ts";
import {
	allSymbols,
	type Entry,
	encloses,
	nonLocalMembers,
	type Outline,
	qualifiedName,
	sourceOf,
} from "../model/entry.ts";
import type { LoadedLanguage } from "../parse/grammars.ts";
import { withParseSession } from "../parse/parse-session.ts";
import { symbolsNamedBy } from "./named-by-words.ts";
import { type Reference, referencesIn } from "./names-used.ts";

const wordsOf = (text: string): string[] => text.match(/[\p{ID_Continue}$]+/gu) ?? [];

/** Returns a function that resolves a reference, such as `this.store.get`, in the scope of the symbol `from`. */
function createResolver(symbols: Entry[], syntax: ReferenceSyntax) {
	const spellings = symbols.flatMap((entry) => [entry.path, ...entry.aliases].map((path) => ({ entry, path })));
	const byPath = groupBy(spellings, ({ path }) => path.join("."));
	const symbolsAt = (path: string[]) => byPath.get(path.join("."))?.map(({ entry }) => entry) ?? [];
	const prefixes = (path: string[]) => path.map((_, dropped) => path.slice(0, path.length - dropped));

	/** Looks up a bare name, from the innermost scope outwards. */
	function inScope(from: Entry, name: string): Entry[] {
		// Without an implicit `self`, a bare name cannot mean a member of an enclosing class.
		const scopes = prefixes(from.path).filter(
			(scope) => syntax.implicitSelf || symbolsAt(scope).some(({ kind }) => kind === "module" || kind === "function"),
		);
		for (const scope of [...scopes, []]) {
			// A constructor has its class's name, and the class is what the name means.
			const found = scope.at(-1) === name ? [] : symbolsAt([...scope, name]);
			if (found.length > 0) return found;
		}
		return [];
	}

	/** A member of one of `owners`, or else of a type that their signatures name: a base class, a field's type. */
	function memberOf(from: Entry, owners: string[][], name: string): Entry[] {
		const seen = new Set<string>();
		for (let level = owners; level.length > 0; ) {
			const found = level.flatMap((owner) => symbolsAt([...owner, name]));
			if (found.length > 0) return found;
			const mentioned = level.flatMap(symbolsAt).flatMap((owner) => wordsOf(typeHints(owner)));
			const unseen = mentioned.filter((word) => !seen.has(word) && seen.add(word));
			level = unseen
				.flatMap((word) => inScope(from, word).filter(({ kind }) => kind === "type"))
				.map(({ path }) => path);
		}
		return [];
	}

	return (from: Entry, { chain, local }: Reference): Entry[] => {
		const [first = "", ...rest] = chain;
		const isSelf = syntax.self.includes(first);
		if (rest.length === 0) return isSelf || local !== undefined ? [] : inScope(from, first);
		let owners: string[][];
		// In a function inside a method, `this` still means the method's object.
		if (isSelf && from.isLocal) owners = prefixes(from.path);
		else if (isSelf) owners = [nonLocalMembers(from).length > 0 ? from.path : from.path.slice(0, -1)];
		else if (local === undefined) owners = [[first], ...inScope(from, first).map(({ path }) => path)];
		else owners = wordsOf(local).flatMap((word) => inScope(from, word).map(({ path }) => path));
		let found: Entry[] = [];
		for (const name of rest) {
			const namedOwners = owners.filter((path) => path.length > 0);
			found = memberOf(from, namedOwners, name.replace(/\(\)$/, ""));
			owners = found.map(({ path }) => path);
		}
		return found;
	};
}

/** The part of a signature that may name a symbol's type or return type: all but a function's parameters. */
const typeHints = ({ kind, signature }: Entry): string =>
	kind === "function" ? signature.replace(/\(.*\)/, " ") : signature;

/** The text that an entry needs around it to parse alone: for a method, `class A {` before and `}` after. */
function enclosingSourceOf(target: Entry, entries: Entry[], text: string): [before: string, after: string] {
	const outer = entries.find((entry) => encloses(entry, target) && entry.members.length > 0);
	if (!outer || entries.includes(target)) return ["", ""];
	const members = nonLocalMembers(outer);
	// A target inside a body cannot be separated from the code around it, so the whole body is parsed.
	const isInBody = !members.some((member) => member === target || encloses(member, target));
	const first = isInBody ? target : (members[0] ?? target);
	const last = isInBody ? target : (members.at(-1) ?? target);
	const [before, after] = isInBody ? ["", ""] : enclosingSourceOf(target, members, text);
	return [
		text.slice(outer.source.from, first.source.from) + before,
		after + text.slice(last.source.to, outer.source.to),
	];
}

/** What the `targets` call or use that is defined elsewhere in the same file, in file order. */
export function symbolsUsedBy(
	targets: Entry[],
	outline: Outline,
	language: LoadedLanguage,
	allowedMs: number,
): Entry[] {
	const { byWords } = language.references;
	if (byWords) return symbolsNamedBy(targets, outline, language, byWords);
	const symbols = allSymbols(outline.entries);
	const resolve = createResolver(symbols, language.references);
	const used = new Set<Entry>();
	withParseSession(language, allowedMs, (session) => {
		for (const target of targets) {
			const [opening, after] = enclosingSourceOf(target, outline.entries, outline.text);
			const before = (language.snippetPrefix ?? "") + opening;
			const source = sourceOf(outline, target);
			const text = `${before}${source}${after}\n`;
			const range = { from: before.length, to: before.length + source.length };
			for (const reference of referencesIn(text, range, session))
				for (const entry of resolve(target, reference)) used.add(entry);
		}
	});
	const targetNames = new Set(targets.map(qualifiedName));
	const isInTargets = (entry: Entry) =>
		targetNames.has(qualifiedName(entry)) ||
		targets.some((target) => target.members.length > 0 && encloses(target, entry));
	return symbols.filter((entry) => used.has(entry) && entry.kind !== "impl" && !isInTargets(entry));
}
