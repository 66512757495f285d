import type { Node } from "web-tree-sitter";
import type { EntryKind, SymbolKind } from "../model/entry.ts";
import type { TextRange } from "../model/source.ts";
import type { PrescanSyntax } from "../prescan/index.ts";
import type { ScannedStatement } from "../prescan/statements.ts";

/** A node that declares a name, and what its entry is made from. */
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
	/** Where the declaration starts and ends, if the tree has no node for the whole, as among a macro's loose tokens. */
	range?: TextRange;
	/** Follows the signature. */
	suffix?: string;
	members?: Node[];
	listedMembers?: ListedMembers;
}

/**
 * Which of the statements inside a node get an entry: `all` of them, only `definitions` (no plain variables, which
 * there are locals), or only labelled `blocks` (the tests of a suite, without its helpers).
 */
export type ListedMembers = "all" | "definitions" | "blocks";

/** What a node means for the outline. A node without a role is plain code. */
export type Role =
	| Declaration
	| { role: "imports"; modules: string[] }
	/** Lends its span and its first words to the node inside: `export`, a decorated definition. */
	| { role: "wrapper"; inner: Node }
	/** One statement with several declarations: `const a = 1, b = 2`. */
	| { role: "group"; parts: Node[] }
	/** Labelled by its text up to `body`, with what it defines listed under it. */
	| {
			role: "block";
			body?: Node | null;
			suffix?: string;
			members?: Node[];
			listedMembers?: ListedMembers;
			owner?: string[];
	  }
	/** A block labelled up to `body`, whose `bodies` may parse as source of their own inside their brackets: a Rust macro call. */
	| { role: "embedded"; body: Node; bodies: Node[]; otherwise?: Declaration }
	| { role: "code" }
	| { role: "comment" }
	| { role: "ignored" };

/** Gives the role of a node of one type, or nothing if this one is plain code. */
export type Rule = (node: Node) => Role | undefined;

/** For a language without scopes: each match of the global pattern `word` can name a symbol of one of the `kinds`. */
export interface NamesByWords {
	word: RegExp;
	kinds: EntryKind[];
}

/** How to tell which names a piece of code uses. */
export interface ReferenceSyntax {
	/** With this, no tree is asked. */
	byWords?: NamesByWords;
	/** Node types that can name something in scope. */
	names: string[];
	/** Node types that name something only after a dot. */
	memberNames: string[];
	/** Words for the enclosing object or type. */
	self: string[];
	/** `->` reaches a member. */
	hasArrows?: boolean;
	/** `:` reaches a member. */
	hasColons?: boolean;
	/** `.` joins strings, and reaches no member. */
	hasNoDots?: boolean;
	/** Members are in scope without `self`. */
	implicitSelf?: boolean;
	/**
	 * Maps a node type to the field that holds the local names that it declares, so that a local is not taken for a
	 * symbol of the file. `*` is any child, and `/` steps down a level.
	 */
	localDeclarations: Record<string, string>;
	/** In the same form, names that only label something and use no symbol, such as a keyword argument. */
	labelNames?: Record<string, string>;
	/** In the same form, names that are declared not to be local, as by Python's `global`. */
	nonLocalDeclarations?: Record<string, string>;
}

/** All that the engine knows about one language. Each file beside this one fills it in. */
export interface Language extends PrescanSyntax {
	id: string;
	name: string;
	extensions: string[];
	/** The programs that its shebangs name. */
	interpreters?: RegExp;
	/** The npm package that holds `tree-sitter-<grammarName>.wasm`. That name is the id, unless it is given. SQL has none. */
	grammarPackage?: string;
	grammarName?: string;
	/** Its files are read for their values, which an outline leaves out. So they are outlined only when that is asked for. */
	isOftenData?: boolean;
	/** For a component, whose code stands among markup: matches the tag that opens a top-level block. */
	blockOpening?: RegExp;
	/** By the grammar's node type. */
	rules: Record<string, Rule>;
	/**
	 * Finds where a function or a class gets its name, which decides the bodies that are looked into. It is global, and a
	 * match must end in the declaration's head, before its body or value. One too many costs only time.
	 */
	definitionPattern?: RegExp;
	/** Rules that hold only inside a body, such as for a variable that is set to a lambda. */
	localRules?: Record<string, Rule>;
	/** The grammar's node types for comments. */
	comments: string[];
	/** Its node types for decorators, annotations and attributes. */
	decorators: string[];
	/** Spots other nodes that belong to the declaration after them, as a decorator does: Elixir's `@spec`. */
	belongsToNext?: (node: Node, type: string) => boolean;
	/** Node types that belong to the statement before them: the text of a heredoc. */
	continuationTypes?: string[];
	/** The decorators that say enough to follow the signature in the outline. All do, when this is absent. */
	shownDecorators?: RegExp;
	/**
	 * Rewrites valid syntax that the grammar rejects into syntax that it accepts. It runs only after a failed parse. Like
	 * the next two, it must keep every offset and line break, because spans are read from the tree.
	 */
	rewriteRejectedSyntax?: (text: string) => string;
	/** Runs once before anything else, so signatures show its result too. It takes out `#if` lines, for example. */
	preprocess?: (text: string) => string;
	/**
	 * Runs before every parse, and only the parser sees its result. It rewrites what would crash the grammar's scanner,
	 * or parse wrongly without an error.
	 */
	avoidGrammarBugs?: (text: string) => string;
	/** Guesses from its text what a statement declares when it does not parse, as is usual around C macros. */
	guessRole?: (statement: ScannedStatement, text: string) => Role | undefined;
	/**
	 * How something starts and ends that can stand for a statement of any length, with only white space inside. It is a
	 * comment where there are braces, and otherwise an empty pair of round brackets, unless this says otherwise.
	 */
	filler?: [open: string, close: string];
	/** What must stand before a piece cut from a file for it to parse alone, such as PHP's opening tag. */
	snippetPrefix?: string;
	/** Other languages that use the same extensions, as C++ uses `.h`: the id of each, and a pattern that spots it. */
	dialects?: Record<string, RegExp>;
	/** Spots such a language that has no grammar here. The file then gets no outline, rather than a wrong one. */
	unsupportedDialect?: RegExp;
	references: ReferenceSyntax;
}

export const field = (node: Node, name: string): Node | null => node.childForFieldName(name);

export const childOfType = (node: Node, type: string): Node | undefined =>
	node.namedChildren.find((child) => child.type === type);

export const withoutCommentNodes = (nodes: Node[]): Node[] => nodes.filter((node) => !node.isExtra);

export const unquote = (text: string): string =>
	text.length > 1 && `"'\``.includes(text.charAt(0)) && text.at(-1) === text[0] ? text.slice(1, -1) : text;

type DeclarationDetails = Omit<Declaration, "role" | "kind" | "names" | "nameEnd">;

/** A declaration of the nodes in `names`. Nothing if there is none, as in a half-typed statement. */
export function declare(
	kind: SymbolKind,
	names: (Node | null | undefined)[],
	details: DeclarationDetails = {},
): Role | undefined {
	const named = names.filter((name): name is Node => name?.isNamed === true);
	const texts = named.map((name) => name.text);
	const [first] = named;
	if (!first) return undefined;
	const nameEnd = first.startIndex + (texts[0]?.length ?? 0);
	return { role: "declaration", kind, names: texts.map(unquote), nameEnd, ...details };
}

/** The rule for a declaration whose `body` is not looked into, such as a function. */
export const declarationWithBody =
	(kind: SymbolKind): Rule =>
	(node) =>
		declare(kind, [field(node, "name")], { body: field(node, "body") });

/** The rule for a declaration whose `body` holds members to list, such as a class. */
export const declarationWithMembers =
	(kind: SymbolKind): Rule =>
	(node) => {
		const body = field(node, "body");
		return declare(kind, [field(node, "name")], { body, members: body?.namedChildren });
	};

export const variable: Rule = (node) =>
	declare("variable", node.childrenForFieldName("name"), { value: field(node, "value") });

export const group: Rule = (node) => ({ role: "group", parts: node.namedChildren });

/** The rule for a statement that declares nothing, and is listed by its own text. */
export const block: Rule = () => ({ role: "block" });

/** A block that is labelled by its text up to `body`, and lists the statements in `body`. */
export const blockAround = (body: Node | null | undefined): Role => ({
	role: "block",
	body,
	members: body?.namedChildren,
});

export const wrapperOf = (inner: Node | null | undefined): Role | undefined =>
	inner ? { role: "wrapper", inner } : undefined;

export const importOf = (module = ""): Role => ({ role: "imports", modules: [module] });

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
		else if (!blocks || next.isExtra) statements.push(next);
		else if (blocks.includes(next.type)) for (const statement of next.namedChildren) statements.push(statement);
	}
	return statements;
}
