import type { Lexer } from "./lexer.ts";

/**
 * What the scan knows of a language with braces. A head is a statement up to an opening bracket, with earlier brackets
 * and strings emptied: `function f(): T {`.
 */
export interface BraceSyntax {
	lexer: Lexer;
	/**
	 * Matches the head of a statement whose body can be cut. It is tried only where the bracket ends its line. A wrong
	 * match costs only time, since the body is restored. But the pattern must not match a value whose contents decide
	 * whether it gets an entry, such as an object literal: once emptied, that value looks like plain data, and the
	 * mistake goes unnoticed.
	 */
	opensBody: RegExp;
	/** Matches a call whose callback holds entries, such as `describe(`. Not cutting that body saves a second parse. */
	callWithListedBody?: RegExp;
	/** The language has no block comments. A cut comment is replaced by a block comment, so comments are not cut. */
	hasNoBlockComments?: boolean;
	/** A line break can end a statement. */
	endsAtLineEnd?: boolean;
	/** A statement goes on while its lines are indented under its first, as in Scala. */
	continuesByIndent?: boolean;
}
