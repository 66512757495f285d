// Most declarations are written in a few plain ways: some modifiers, a name, parameters, a body. The scan reads those
// itself, which is several times as quick as parsing them. Anything that a form does not match in full is left to the parser.
import type { SymbolKind } from "../model/entry.ts";
import type { Piece } from "../model/source.ts";

/** One plain way to write a declaration. It must give the entry that the language's rules would. */
export interface PlainForm {
	/** A `block` declares nothing, and is labelled with its text. So is `code`, with its first line. */
	kind: SymbolKind | "imports" | "block" | "code";
	/** Made by `plainPattern`. */
	pattern: RegExp;
	/** The blocks in which it has this meaning. It is tested on the block's head, and the top level has an empty one. */
	within: RegExp;
	/** It also has this meaning among the statements of a function's body. */
	isAlsoLocal?: boolean;
	/**
	 * The pattern ends before the statement does. What follows is a type, a value after `=` or both, or else a body that
	 * is one expression.
	 */
	rest?: "type and value" | "expression";
	/** Its body holds members. It is plain only if they all are. */
	hasMembers?: boolean;
	/** Without one after its members, the statement goes on, as where names follow a `struct`. */
	needsSemicolon?: boolean;
	/** A comma after its `rest` ends it, as in an enum. Elsewhere one leads to a further name. */
	isInList?: boolean;
	/** Whether the value makes it something other than this form. `masked` has the insides of its brackets blanked. */
	rejects?(value: string, masked: string): boolean;
	/** For a name that is several, or that holds its owners. `before` is the text that leads up to it. */
	split?(name: string, before: string): Pick<PlainDeclaration, "names" | "owner" | "ownerAlias">;
}

/** The parts of a form, as regular expressions without capturing groups. None of them may match a comment. */
interface Parts {
	before: string;
	/** For an import, the module. */
	name: string;
	/** The rest of the signature. */
	after?: string;
	/** Must come next, and is no part of the match. */
	followedBy?: string;
}

export const plainPattern = ({ before, name, after = "", followedBy = "" }: Parts): RegExp =>
	new RegExp(`(${before})(${name})(?:${after})(?=${followedBy})`, "y");

/** A string on one line. */
export const QUOTED = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*)*"|'[^'\\\n]*(?:\\.[^'\\\n]*)*'`;

/**
 * A pattern for a pair of brackets with up to two more levels inside. `special` are the characters that can open a
 * comment or a string, and they may stand only in what `allowed` matches.
 */
export function bracketed([open, close]: string, special = "\"'`/", allowed = QUOTED): string {
	const plain = `[^\\${open}\\${close}${special}]*`;
	const around = (inner: string) => `\\${open}${plain}(?:(?:${inner})${plain})*\\${close}`;
	return around(`${allowed}|${around(`${allowed}|${around(allowed)}`)}`);
}

/** Its offsets are the source's. */
export interface PlainDeclaration extends Piece {
	form: PlainForm;
	names: string[];
	owner?: string[];
	/** Another name by which its members can be asked for. */
	ownerAlias?: string;
	members?: PlainDeclaration[];
	nameEnd: number;
	/** Where its signature ends, and its value or its body starts. */
	headEnd: number;
	hasValue: boolean;
	comments: Piece[];
	decorators: Piece[];
	trailing?: Piece;
}

/**
 * The declaration that starts at `from`, if one of the forms matches. It ends with its head: the caller adds its body and
 * its neighbours.
 */
export function matchPlain(text: string, from: number, forms: readonly PlainForm[]): PlainDeclaration | undefined {
	for (const form of forms) {
		const { pattern, split } = form;
		pattern.lastIndex = from;
		const match = pattern.exec(text);
		if (!match) continue;
		const { 1: before = "", 2: name = "" } = match;
		const { names, owner, ownerAlias } = split?.(name, before) ?? { names: [name] };
		const to = pattern.lastIndex;
		// Of `a, b int`, the entry is named after the first.
		const nameEnd = from + before.length + (names.length > 1 ? (names[0]?.length ?? 0) : name.length);
		return {
			form,
			names,
			owner,
			ownerAlias,
			members: undefined,
			from,
			to,
			nameEnd,
			headEnd: to,
			hasValue: false,
			comments: [],
			decorators: [],
			trailing: undefined,
		};
	}
	return undefined;
}
