// Which names a piece of code uses, leaving out comments, strings and its own locals.
import type { Node } from "web-tree-sitter";
import { type ByNodeType, expandKeys, field } from "../languages/nodes.ts";
import type { TextRange } from "../model/source.ts";
import type { ParseSession } from "../parse/parse-session.ts";

/** How far back to look for `a.b.` before a name, and how much of a declaration can hint at its type. */
const CONTEXT_CHARS = 160;
/** `this.store.` or `a::b()?.` at the end of the text before a name. */
const QUALIFIER = /((?:[\p{ID_Continue}$#]+(?:\(\))?!?\s*(?:\??(?:\.|->)|::)\s*)+)$/u;
const AFTER_DOT = /(?:(?<!\.)\.|::|->)\s*$/;

export interface Reference {
	/** `["this", "store", "get"]` for `this.store.get`. */
	chain: string[];
	/** When the chain starts at a local, the text that declares it. */
	local?: string;
}

interface Binding {
	name: Node;
	declaration: Node;
}

/** The name nodes that a table such as `localDeclarations` selects. `ReferenceSyntax` explains its paths. */
function bindings(fieldPaths: ByNodeType<string> | undefined, nodesOfTypes: (types: string[]) => Node[]): Binding[] {
	const table = expandKeys(fieldPaths);
	const step = (nodes: Node[], name: string) =>
		nodes.flatMap((node) => (name === "*" ? node.namedChildren : node.childrenForFieldName(name)));
	return nodesOfTypes(Object.keys(table)).flatMap((declaration) =>
		(table[declaration.type] ?? "")
			.split("/")
			.reduce(step, [declaration])
			.filter((name) => name.childCount === 0)
			.map((name) => ({ name, declaration })),
	);
}

/** In `let parse = parse(text)` the second name still means the outer one. */
function isInValue({ declaration }: Binding, index: number): boolean {
	const value = field(declaration, "value") ?? field(declaration, "right");
	return value !== null && value.startIndex <= index && index < value.endIndex;
}

function declaringText(text: string, { declaration, name }: Binding): string {
	// A bare parameter has no type, and Java puts the type beside the declarator.
	if (declaration.type.endsWith("parameters")) return "";
	const type = declaration.parent && field(declaration.parent, "type");
	const end = Math.min(declaration.endIndex, name.endIndex + CONTEXT_CHARS);
	return `${type?.text ?? ""} ${text.slice(declaration.startIndex, end).split(/[{\n]/, 1)[0]}`;
}

/** Parses the text, and gives the references in one range of it. */
export function referencesIn(text: string, { from, to }: TextRange, session: ParseSession): Reference[] {
	const syntax = session.language.references;
	const root = session.parse(text);
	const nodesOfTypes = (types: string[]) =>
		root.descendantsOfType(types).filter(({ startIndex }) => startIndex >= from && startIndex < to);
	const nonLocals = new Set(bindings(syntax.nonLocalDeclarations, nodesOfTypes).map(({ name }) => name.text));
	const declaredLocals = bindings(syntax.localDeclarations, nodesOfTypes).filter(
		({ name }) => !nonLocals.has(name.text),
	);
	const nonReferenceOffsets = new Set(
		[...declaredLocals, ...bindings(syntax.labelNames, nodesOfTypes)].map(({ name }) => name.startIndex),
	);
	const locals = new Map<string, Binding[]>();
	for (const binding of declaredLocals)
		locals.set(binding.name.text, [binding, ...(locals.get(binding.name.text) ?? [])]);

	const { names = [], memberNames = [] } = syntax;
	return nodesOfTypes([...names, ...memberNames]).flatMap((node): Reference[] => {
		session.checkDeadline();
		const { startIndex, endIndex } = node;
		if (nonReferenceOffsets.has(startIndex)) return [];
		const textBefore = text.slice(Math.max(0, startIndex - CONTEXT_CHARS), startIndex);
		// Makes `.` the sign of a member access: Lua's `:` becomes one, and PHP's joining `.` ceases to be one.
		const dotted = syntax.hasColons ? textBefore.replaceAll(":", ".") : textBefore;
		const before = syntax.hasNoDots ? dotted.replaceAll(".", "+") : dotted;
		let dot = AFTER_DOT.exec(before);
		if (dot?.[0].startsWith("->") && !syntax.hasArrows) dot = null;
		const dotIndex = startIndex - (dot?.[0].length ?? 0);
		// A comment's closing full stop is no member access. A comment is a named node, and a dot of the code is not.
		const isMember = dot !== null && (dotIndex === startIndex - 1 || !root.descendantForIndex(dotIndex)?.isNamed);
		if (!isMember && !names.includes(node.type)) return [];
		const qualifier = isMember ? QUALIFIER.exec(before) : undefined;
		// A member of a call's or an index's result is skipped, since the text does not tell that result's type.
		if (isMember && (!qualifier || before[qualifier.index - 1] === ".")) return [];
		const chain = [...(qualifier?.[0].split(/[\s!?.:>-]+/).filter(Boolean) ?? []), text.slice(startIndex, endIndex)];
		// Where members need no `self`, methods and variables have separate names: `int size = size()`.
		if (syntax.implicitSelf && chain.length === 1 && text[endIndex] === "(") return [{ chain }];
		const local = locals
			.get(chain[0] ?? "")
			?.find((each) => each.name.startIndex < startIndex && !isInValue(each, startIndex));
		return [{ chain, local: local && declaringText(text, local) }];
	});
}
