// What one file's syntax says about types, as plain data that is the same for every language.
//
// A term stands for an expression or for a type annotation. The two need not be told apart to find a receiver's
// type: the class `Cart`, the annotation `Cart` and `new Cart()` all lead to the members of `Cart`. Local variables are
// already replaced by their terms. Names from other files are left for the caller to resolve.

/** What each kind of term has in its `parts`. */
export type TermKind =
	| "unknown"
	/** A name that is not a local. In Java and C#, where `x` can mean `this.x`, the parts are the enclosing types. */
	| "name"
	/** A type of the language itself, such as an array or a string. The parts are its type arguments. */
	| "builtIn"
	/** `this`, with the enclosing type as its part. */
	| "self"
	/** Any of the parts. With none, it is `null` or the like. */
	| "union"
	/** The member `name` of the one part. */
	| "member"
	/** An element of the one part, or the one at `index` of a tuple. */
	| "element"
	/** What a loop over the one part yields. */
	| "iteration"
	/** The parameter at `index` of the one part, which is a function. */
	| "parameter"
	/** The callee, and then the arguments. */
	| "call"
	/** A type or a function, and then its type arguments. */
	| "generic"
	/** The return type, and then the parameters' types. */
	| "function"
	/** A class, an interface, an alias or an object literal. The parts are its bases. */
	| "type"
	/** The one part is the bound: `Job` in `T extends Job`. */
	| "typeParameter";

/** An index into `FileTypes.terms`. Terms can form cycles. */
export type TermId = number;

export interface Term {
	kind: TermKind;
	parts: TermId[];
	name?: string;
	index?: number;
	/** For a type or a function. */
	typeParameters?: TermId[];
	/** This field and those below are only for the kind `type`. The offset identifies the type in its file. */
	offset?: number;
	members?: [name: string, term: TermId][];
	/** Any value with the same members fits the type, without declaring so. */
	isStructural?: boolean;
	/** As in `type A = B`, where `B` is the one part. */
	isAlias?: boolean;
	/** The type that this block adds members to, as a Rust `impl` or a Go method does. */
	extends?: TermId;
}

/** A member's name in the code: its `declaration`, an `access` as in `cart.total`, or `bare` inside its class. */
export interface MemberMention {
	offset: number;
	role: "declaration" | "access" | "bare";
	receiver: TermId;
}

export interface FileTypes {
	terms: Term[];
	topLevel: [name: string, term: TermId][];
	/** The types that have `extends`. */
	extensions: TermId[];
	/** Only for the offsets that were given to `readTypes`. */
	mentions: MemberMention[];
	/** Those of the given offsets at which the code did not parse. */
	unparsed: number[];
}
