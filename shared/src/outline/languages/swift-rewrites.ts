// Swift that is newer than the grammar, rewritten for the parser at the same length.
import { blanked } from "../../text/index.ts";

/** Blanked: `(E)` in `throws(E)`, `(x)` in `nonisolated(x)`, `sending` in `a: sending T`, `~` in `& ~Copyable`. */
const UNKNOWN_WORDS = new RegExp(
	[
		String.raw`\((?<=\bthrows\()[\w. <>]{1,100}\)`,
		String.raw`\((?<=\bnonisolated\()\w+\)`,
		String.raw`\b(?:sending|isolated|unsafe) (?<=(?:[:>=]|consuming|inout) \w+ )(?=[\w(@[])`,
		// The first of two attributes before a parameter's name.
		String.raw`@_\w+ (?=@\w+ \w+(?: \w+)?:)`,
		"~(?<=& ~)(?=Copyable|Escapable)",
		// `let` in `<let n: Int>`, and `3 of` in `[3 of Int]`.
		String.raw`\blet (?<=[<,] ?let )(?=\w+: Int[,>])`,
		String.raw`(?<=\[)\w+ of `,
	].join("|"),
	"g",
);
/** A macro among the members of a type, such as SwiftData's `#Index<A>([\.b])`. */
const MEMBER_MACRO = /#(?<=\n[ \t]{1,80}#)(?!externalMacro)\w[^\r\n]{3,400}\)(?=[ \t]*\r?\n)/g;
const NAME_IN_BACKTICKS = /`(?<=\b(?:func|case|var|let|struct|class|enum) `)[^`\n]+`/g;

/**
 * The grammar rejects punctuation in a name in backticks. Names are read from the tree, so the rewrite must be
 * reversible: each such character is shifted into the block of Yi syllables that starts here.
 */
const FIRST_DISGUISE = 0xa000;
const shifted = (character: string, by: number): string => String.fromCharCode(character.charCodeAt(0) + by);

/** A name without its backticks, and as it was before the rewriting. */
export const originalName = (name: string): string =>
	name.replaceAll("`", "").replace(/[\uA000-\uA07F]/g, (letter) => shifted(letter, -FIRST_DISGUISE));

export const rewriteNewSyntax = (text: string): string =>
	text
		.replaceAll("nonisolated(unsafe)", "unowned(unsafe)    ")
		.replace(UNKNOWN_WORDS, blanked)
		.replace(NAME_IN_BACKTICKS, (name) => name.replace(/[ -@[-^{-~]/g, (sign) => shifted(sign, FIRST_DISGUISE)))
		.replace(MEMBER_MACRO, (call) => `${"let _=".padEnd(call.length - 1)}0`)
		.replaceAll("isolated deinit", "internal deinit")
		.replaceAll("#isolation", "_isolation")
		// The empty tuple as a value, as in `f(())` and `x = ()`.
		.replace(/\(\)(?<=(?:[(=]|= )\(\))(?=[ \t]*[)\r\n])/g, "00");
