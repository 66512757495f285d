import type { Node } from "web-tree-sitter";
import type { EntryKind, SymbolKind } from "../model/entry.ts";
import type { TextRange } from "../model/source.ts";
import type { PrescanSyntax } from "../prescan/index.ts";
import type { ScannedStatement } from "../prescan/statements.ts";
import type { ByNodeType } from "./nodes.ts";

/** A node that declares a name, and what its entry is made from. */
export interface Declaration {
	role: "declaration";
	kind: SymbolKind;
	/** The first is the entry's name, and any others are aliases. */
	names: string[];
	/** Where the name ends. A signature is never cut before it. */
	nameEnd: number;
	/** The enclosing names that the declaration itself spells out: `["Cart"]` for Go's `func (c Cart) Total()`. */
	owner?: string[];
	/** A second name that qualifies its members: `Display` in `impl Display for Cart`, so that `Display.fmt` is found. */
	ownerAlias?: string;
	/** The signature stops where the body starts. */
	body?: Pick<Node, "startIndex"> | null;
	/** The assigned value. The signature shows it when it is short, and otherwise its beginning. */
	value?: Node | null;
	/** Where the declaration starts and ends, if the tree has no node for the whole, as among a macro's loose tokens. */
	range?: TextRange;
	/** Text to append to the signature, such as ` {…} Point` for C's `typedef struct {…} Point`. */
	suffix?: string;
	members?: Node[];
	listedMembers?: ListedMembers;
}

/**
 * Which of the statements inside a node get an entry: `all` of them, only `definitions` (which leaves out local
 * variables), or only labelled `blocks` (the tests of a suite, without its helpers).
 */
export type ListedMembers = "all" | "definitions" | "blocks";

/** What a node means for the outline. A node without a role is plain code. */
export type Role =
	| Declaration
	| { role: "imports"; modules: string[] }
	/**
	 * A node around a declaration, such as `export …` or a decorated definition. The entry gets the wrapper's span and
	 * first words.
	 */
	| { role: "wrapper"; inner: Node }
	/** One statement with several declarations: `const a = 1, b = 2`. */
	| { role: "group"; parts: Node[] }
	/** Code that declares no name. It is labelled by its text up to `body`, and its `members` are listed under it. */
	| {
			role: "block";
			body?: Node | null;
			suffix?: string;
			members?: Node[];
			listedMembers?: ListedMembers;
			owner?: string[];
	  }
	/**
	 * A Rust macro call, labelled up to `body`, its brackets. The insides of `codeBlocks` (the body, or each branch of
	 * `cfg_if!`) are parsed as source code. If that yields no entry, the call is listed as `fallback`.
	 */
	| { role: "macro call"; body: Node; codeBlocks: Node[]; fallback?: Declaration }
	| { role: "code" }
	| { role: "comment" }
	| { role: "ignored" };

/** Gives the role of a node of one type, or undefined if the node is plain code. */
export type Rule = (node: Node) => Role | undefined;

/** For SQL, CSS and notebooks: each match of the global pattern `word` can name a symbol of one of the `kinds`. */
export interface NamesByWords {
	word: RegExp;
	kinds: EntryKind[];
}

/** How to tell which names a piece of code uses. */
export interface ReferenceSyntax {
	/** If set, names are found by this pattern, and the code is not parsed. */
	byWords?: NamesByWords;
	/** Node types that can name something in scope. */
	names?: string[];
	/** Node types that name something only after a dot. */
	memberNames?: string[];
	/** Words for the enclosing object or type. */
	self: string[];
	/** `a->b` is a member access, as in C and PHP. */
	hasArrows?: boolean;
	/** `a:b` is a member access, as in Lua. This is not about `a::b`. */
	hasColons?: boolean;
	/** `a . b` joins strings, as in PHP, and is no member access. */
	hasNoDots?: boolean;
	/** A bare `size` can mean `this.size`, as in Java. */
	implicitSelf?: boolean;
	/**
	 * Maps a node type to the field that holds the local names that it declares, so that a local is not taken for a
	 * symbol of the file. `*` is any child, and `/` steps down a level: Go's `left/*` finds `a` and `b` in `a, b := f()`.
	 */
	localDeclarations?: ByNodeType<string>;
	/** In the same form, names that refer to no symbol: `key` in `f(key=1)`, or a function's name where it is defined. */
	labelNames?: ByNodeType<string>;
	/** In the same form, names that are declared not to be local, as by Python's `global`. */
	nonLocalDeclarations?: ByNodeType<string>;
}

/** Everything that the engine knows about one language. Each language's file exports one of these. */
export interface Language extends PrescanSyntax {
	id: string;
	name: string;
	extensions: string[];
	/** Matches the programs that a shebang line can name for this language. */
	interpreters?: RegExp;
	/** The npm package that holds `tree-sitter-<grammarName>.wasm`. `grammarName` defaults to `id`. SQL has none. */
	grammarPackage?: string;
	grammarName?: string;
	/** Such files are outlined only on request, since they are usually read for the values that an outline leaves out. */
	isOftenData?: boolean;
	/** Doubles the minimum deadline, most of which a new worker can need for a real file of a few thousand lines. */
	isSlowToParse?: boolean;
	/** Set for Vue and Svelte files. Matches the tag that opens a top-level block, such as `<script>` or `<style>`. */
	blockOpening?: RegExp;
	rules: ByNodeType<Rule>;
	/**
	 * A global pattern that spots named functions and classes without a parse, such as `def f` or the `=` of `f = () =>`.
	 * Only a body with a match is searched for inner functions. A match must end before the definition's body or value. A
	 * false match costs only time.
	 */
	definitionPattern?: RegExp;
	/** Rules that hold only inside a body, such as for a variable that is set to a lambda. */
	localRules?: ByNodeType<Rule>;
	/** The grammar's node types for comments. */
	comments: string[];
	/** The grammar's node types for decorators, annotations and attributes. */
	decorators: string[];
	/** Spots other nodes that belong to the declaration after them, as a decorator does: Elixir's `@spec`. */
	belongsToNext?: (node: Node, type: string) => boolean;
	/** Node types that extend the previous statement's entry: the text of a Ruby heredoc, or Scala's `end A`. */
	continuationTypes?: string[];
	/** Matches the decorators that are worth showing after the signature. Without a pattern, all are shown. */
	shownDecorators?: RegExp;
	/**
	 * Rewrites valid syntax that the grammar rejects into syntax that it accepts, and runs only after a failed parse.
	 * Like `preprocess` and `avoidGrammarBugs`, it must keep every offset, because spans are read from the tree.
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
	 * The start and end of the placeholder for a statement that does not parse, which is padded with spaces to the same
	 * length: `do    end` in Lua. The default is a block comment in a language with braces, and `(    )` otherwise.
	 */
	filler?: [open: string, close: string];
	/** What must stand before a piece cut from a file for it to parse alone, such as PHP's opening tag. */
	snippetPrefix?: string;
	/** Other languages that use the same extensions, as C++ uses `.h`: the id of each, and a pattern that spots it. */
	dialects?: Record<string, RegExp>;
	/** Spots a dialect that has no grammar here, such as Objective-C in a `.h` file. The file then gets no outline. */
	unsupportedDialect?: RegExp;
	references: ReferenceSyntax;
}
