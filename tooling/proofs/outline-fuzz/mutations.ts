// Ways to damage source text. Each is a fast-check arbitrary over the texts that it is given.
import * as fc from "fast-check";

const SPELLED_OUT = String.raw`
	@ @Foo @Foo( @Foo(a @get: @" $@" $" $$""" " "a\ ' '\ """ ''' r" r#" R"x( f"{ f"{a: b' /* /** // /a /[ # #[ #! #if
	#define <<A <<~A <<-'A <<<A <<<' %w( %q{ %r =begin ?\ :" #{ $( $(( $' $ \ \u{ < <a <a> </ <? <?php ?> <!-- &# ( [ {
	) ] } . ?. :: -> => : ; , = 0x 1e 1. * & ! | > - --- ... [[ get set by else catch import constructor where class`;

/** Starts of tokens in any of the languages and formats. A scanner that waits for the end of one may wait for ever. */
export const TOKEN_STARTS = [
	...SPELLED_OUT.trim().split(/\s+/),
	...["`", "```", "`$" + "{", "$" + "{", "$" + "{a:-"],
	...["\r", "\r\n", "\n", "\t", "\0", "\uFEFF", "\u2028", "\uD835", "𝒳", "é"],
];

const token = fc.constantFrom(...TOKEN_STARTS);
/** Unbiased, as fast-check would otherwise favour the very start of a text. */
const place = fc.noBias(fc.nat());
const offsetIn = (text, at) => at % (text.length + 1);

/** It ends anywhere, mostly in the middle of a token. */
const cut = (source) => fc.tuple(source, place).map(([text, at]) => text.slice(0, offsetIn(text, at)));

/** Whole lines, and then a token that someone has begun to type. */
const halfTyped = (source) =>
	fc
		.tuple(cut(source), fc.constantFrom("\n", "\n  ", " ", ""), token, fc.constantFrom("", "", "a", " "))
		.map(([text, ...tail]) => text.slice(0, Math.max(0, text.lastIndexOf("\n"))) + tail.join(""));

/** A few stretches are replaced by a token, by nothing, or by another stretch. */
const edited = (source) =>
	fc
		.tuple(
			source,
			fc.array(fc.tuple(place, fc.nat(60), fc.oneof(token, fc.constant(""), place)), { minLength: 1, maxLength: 5 }),
		)
		.map(([original, edits]) =>
			edits.reduce((text, [at, removed, added]) => {
				const put = typeof added === "string" ? added : text.slice(offsetIn(text, added)).slice(0, 80);
				return text.slice(0, offsetIn(text, at)) + put + text.slice(offsetIn(text, at) + removed);
			}, original),
		);

/** A short stretch many times over, which finds scans that take exponential time and scanners that overflow. */
const stuttering = (source) =>
	fc
		.tuple(source, place, fc.oneof(token, fc.integer({ min: 1, max: 12 })), fc.constantFrom(40, 300))
		.map(([text, at, piece, times]) => {
			const [before, after] = [text.slice(0, offsetIn(text, at)), text.slice(offsetIn(text, at))];
			return before + (typeof piece === "string" ? piece : after.slice(0, piece)).repeat(times) + after;
		});

export const MUTATIONS = { cut, halfTyped, edited, editedAndCut: (source) => cut(edited(source)), stuttering };
