import type { Lexer } from "./lexer.ts";

/**
 * What the scan knows of a language with braces. A head is a statement up to an opening bracket, with earlier brackets
 * and strings emptied: `function f(): T {`.
 */
export interface BraceSyntax {
	lexer: Lexer;
	/**
	 * Matches the head of a statement whose body can be cut, where that bracket ends its line. A wrong match costs only
	 * time, since the body is put back. But it must not match a value that gets an entry or not depending on what it holds,
	 * such as an object literal: once emptied, that looks like plain data, and the mistake goes unnoticed.
	 */
	opensBody: RegExp;
	/** Matches a call whose callback holds entries, such as `describe(`. Not cutting that body saves a second parse. */
	callWithListedBody?: RegExp;
	/** A comment that is cut becomes a block comment, so without those the comments stay. */
	hasNoBlockComments?: boolean;
	/** A line break can end a statement. */
	endsAtLineEnd?: boolean;
	/** A statement goes on while its lines are indented under its first, as in Scala. */
	continuesByIndent?: boolean;
}
