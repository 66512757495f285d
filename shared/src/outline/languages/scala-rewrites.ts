// The grammar misreads some usual layouts, and then loses the members of a class, often without an error.
// These rewrites, for the parser only, keep every offset.
import { blanked } from "../../text/index.ts";

const COMMENTS = String.raw`(?:\s|//.*\n|/\*(?:[^*]|\*(?!/)){0,2000}\*/){0,400}`;
/** The grammar would take the self type in `trait A { self =>` for a lambda around all the members. */
const SELF_TYPE = new RegExp(
	String.raw`(\b(?:class|trait|object|extends) [^{}]{1,1000}\{${COMMENTS})(\w+ ?(?::[^{}=]{1,400})?(?:=>|⇒))`,
	"g",
);
/** A `{`, an `=` or a class's `(` that starts a line. It is moved to the line before, where the grammar wants it. */
const LATE_OPENING =
	/(?<=[\w)\]])(?: {0,80}\/\/.{0,400})?\r?\n[ \t]{0,200}(?:\{|=(?= )|\((?<=\bclass [^\n(){]{1,200}\n[ \t]*\())/g;
/** In `class A @Inject()(b: B)`, the grammar would take `(b: B)` for more arguments of the annotation. */
const CONSTRUCTOR_ANNOTATION = /@(?<=\bclass [\w[\], ]{1,200} @)\w+ ?\(\)/g;
/** The tree has no node for `end A`. It becomes a string, which `continuationTypes` joins to the entry above. */
const END_MARKER = /end (?<=\n[ \t]{0,200}end )\w+(?=[ \t]*(?:\r?\n|$))/g;
/** The grammar can end a statement at a line's final `||` or `&&`, but not at a dot, so the operator becomes `.o.`. */
const OPERATOR_AT_LINE_END = / (?:\|\||&&)(?=\r?\n[ \t]+[A-Za-z])/g;

const isInLineComment = (text: string, at: number): boolean => /\/\/.*$/.test(text.slice(Math.max(0, at - 400), at));

export const avoidMisreadings = (text: string): string =>
	text
		.replace(SELF_TYPE, (_, head: string, selfType: string) => head + blanked(selfType))
		.replace(CONSTRUCTOR_ANNOTATION, blanked)
		.replace(LATE_OPENING, (gap, at: number) => (isInLineComment(text, at) ? gap : gap.slice(-1) + gap.slice(0, -1)))
		.replace(OPERATOR_AT_LINE_END, ".o.")
		.replace(END_MARKER, (marker) => `"${marker.slice(2)}"`);

/** After a method with neither a type nor a body, the grammar can miss the end of the line. */
const AFTER_BARE_METHOD =
	/\n(?<=\bdef [^{}\n/]{1,300}\)\r?\n)(?=\s{0,200}(?:\/[/*]|(?:def|va[lr]|type|private|protected|override|final) ))/g;
/** The type in `{ x: Int => x }`. */
const TYPE_OF_LAMBDA_PARAMETER = /:(?<=\{ ?\w+ ?:)[\w .,[\]]{1,100}(?==>)/g;
/** `super` or `super[A]` before the name of a type, as in `super.Inner`. */
const TYPE_OF_SUPER = /\bsuper(?:\[\w+\])?(?=\.[A-Z])/g;

/** Runs after a failed parse. A line break may become a semicolon, which is harmless because spans go by offsets. */
export const rewriteRejectedSyntax = (text: string): string =>
	text
		.replace(AFTER_BARE_METHOD, ";")
		.replace(TYPE_OF_LAMBDA_PARAMETER, blanked)
		.replace(TYPE_OF_SUPER, (prefix) => "S".repeat(prefix.length))
		.replaceAll(" ⇒", "=>");
