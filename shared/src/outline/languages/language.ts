import type { Node } from "web-tree-sitter";
import type { SymbolKind } from "../model/entry.ts";
import type { Layout } from "../prescan/index.ts";
import type { Statement } from "../prescan/statements.ts";

export interface Declaration {
	role: "declaration";
	kind: SymbolKind;
	/** The first names the entry; any others are aliases. */
	names: string[];
	/** Where the name ends. A signature is never cut before it. */
	nameEnd: number;
	/** Owners that the declaration itself names, such as a Go receiver. */
	owner?: string[];
	/** Another name for the owner of its members, such as the trait of an impl. */
	ownerAlias?: string;
	/** The signature stops here. */
	body?: Pick<Node, "startIndex"> | null;
	/** Shown when short, and cut to its beginning otherwise. */
	value?: Node | null;
	/** Follows the signature. */
	suffix?: string;
	members?: Node[];
	keeps?: Keeps;
}

/** Which of the statements inside are listed. Anything but `all` is how locals stay out. */
export type Keeps = "all" | "definitions" | "blocks";

/** What a node means for the outline. A node without a role is plain code. */
export type Role =
	| Declaration
	| { role: "imports"; modules: string[] }
	/** Lends its span and its first words to the node inside: `export`, a decorated definition. */
	| { role: "wrapper"; inner: Node }
	/** One statement with several declarations: `const a = 1, b = 2`. */
	| { role: "group"; parts: Node[] }
	/** Labelled by its text up to `body`, with what it defines listed under it. */
	| { role: "block"; body?: Node | null; suffix?: string; members?: Node[]; keeps?: Keeps; owner?: string[] }
	/** A block whose `body`, inside its brackets, may parse as source of its own: a Rust macro call. */
	| { role: "embedded"; body: Node; otherwise?: Declaration }
	| { role: "code" }
	| { role: "comment" }
	| { role: "ignored" };

export type Rule = (node: Node) => Role | undefined;

/** How to tell which names a piece of code uses. */
export interface ReferenceSyntax {
	/** Node types that can name something in scope. */
	names: string[];
	/** Node types that name something only after a dot. */
	memberNames: string[];
	/** Words for the enclosing object or type. */
	self: string[];
	/** `->` reaches a member. */
	hasArrows?: boolean;
	/** `.` joins strings, and reaches no member. */
	hasNoDots?: boolean;
	/** Members are in scope without `self`. */
	implicitSelf?: boolean;
	/** Node type to the field that holds the locals it declares. `*` is any child, and `/` steps down. */
	binds: Record<string, string>;
	/** The same, for names that only label something: a keyword argument. */
	labels?: Record<string, string>;
	/** The same, for names that are declared not to be local. */
	frees?: Record<string, string>;
}

export interface Language extends Layout {
	id: string;
	name: string;
	extensions: string[];
	/** The programs that its shebangs name. */
	interpreters?: RegExp;
	/** The npm package that holds `tree-sitter-<grammarName>.wasm`. That name is the id, unless it is given. */
	grammarPackage: string;
	grammarName?: string;
	rules: Record<string, Rule>;
	comments: string[];
	decorators: string[];
	/** Node types that belong to the statement before them: the text of a heredoc. */
	tails?: string[];
	/** The decorators that say enough to follow the signature in the outline. All do, when this is absent. */
	tellingDecorators?: RegExp;
	/** Rewrites valid syntax that the grammar rejects, keeping every offset and line break. */
	mend?: (text: string) => string;
	/** The same, but before every parse and not only after a failed one. */
	prepare?: (text: string) => string;
	/** The same, for the parser's eyes only: what would crash its scanner, or parse wrongly without an error. */
	defuse?: (text: string) => string;
	/** What a statement that does not parse declares, by its look. */
	guess?: (statement: Statement, text: string) => Role | undefined;
	/** What must stand before a piece of code for it to parse. */
	opening?: string;
	/** By their ids, languages that a file with one of these extensions is really in, and what tells. */
	dialects?: Record<string, RegExp>;
	/** Tells that such a file is in a language that has no grammar here. */
	foreign?: RegExp;
	references: ReferenceSyntax;
}

export const field = (node: Node, name: string): Node | null => node.childForFieldName(name);

export const childOfType = (node: Node, type: string): Node | undefined =>
	node.namedChildren.find((child) => child.type === type);

export const withoutComments = (nodes: Node[]): Node[] => nodes.filter((node) => !node.isExtra);

export const unquote = (text: string): string =>
	text.length > 1 && `"'\``.includes(text.charAt(0)) && text.at(-1) === text[0] ? text.slice(1, -1) : text;

type Details = Omit<Declaration, "role" | "kind" | "names" | "nameEnd">;

export function declare(kind: SymbolKind, names: (Node | null | undefined)[], details: Details = {}): Role | undefined {
	const named = names.filter((name): name is Node => name?.isNamed === true);
	const texts = named.map((name) => name.text);
	const [first] = named;
	if (!first) return undefined;
	const nameEnd = first.startIndex + (texts[0]?.length ?? 0);
	return { role: "declaration", kind, names: texts.map(unquote), nameEnd, ...details };
}

/** A declaration whose `body` is hidden. */
export const leaf =
	(kind: SymbolKind): Rule =>
	(node) =>
		declare(kind, [field(node, "name")], { body: field(node, "body") });

/** A declaration whose `body` holds its members. */
export const container =
	(kind: SymbolKind): Rule =>
	(node) => {
		const body = field(node, "body");
		return declare(kind, [field(node, "name")], { body, members: body?.namedChildren });
	};

export const variable: Rule = (node) =>
	declare("variable", node.childrenForFieldName("name"), { value: field(node, "value") });

export const group: Rule = (node) => ({ role: "group", parts: node.namedChildren });

export const ignored: Rule = () => ({ role: "ignored" });

/**
 * The statements in every branch of an `if` or `try`, found by stepping through its `clauses`. They stand in `blocks`,
 * or without those in the clauses themselves.
 */
export function branchStatements(node: Node, clauses: readonly string[], blocks?: readonly string[]): Node[] {
	const statements: Node[] = [];
	const pending = node.namedChildren.toReversed();
	for (let next = pending.pop(); next; next = pending.pop()) {
		if (clauses.includes(next.type)) for (const child of next.namedChildren.toReversed()) pending.push(child);
		else if (!blocks) statements.push(next);
		else if (blocks.includes(next.type)) for (const statement of next.namedChildren) statements.push(statement);
	}
	return statements;
}
