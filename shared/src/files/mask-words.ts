import { setImmediate as pause } from "node:timers/promises";

const CHARS_BETWEEN_PAUSES = 200_000;
const WORD = /[\w\u0080-\uFFFF]+/g;
/** A parser needs these to tell where blocks end, and they reveal nothing of a file's content. */
const KEYWORDS = `abstract as async await begin case catch class const def default do done elif else elsif end ensure enum esac
	except export extends fi finally fn for fun func function if impl implements in infer interface is keyof let match module
	namespace new of private protected public readonly repeat rescue return static struct switch then throw trait try type
	typeof union unless until var when where while with yield`;

/** A capitalised word gets a capital mask, since some languages tell a type from a variable by its capital. */
const maskOf = (word: string): string => (/^\d/.test(word) ? "1" : /^[A-Z]/.test(word) ? "X" : "x").repeat(word.length);

/** Masks each word of `text` that is not in `known`, and keeps the layout. Regular pauses let pi draw its screen. */
export async function withUnknownWordsMasked(text: string, known: string): Promise<string> {
	const knownWords = new Set(`${KEYWORDS} ${known}`.match(WORD));
	let masked = "";
	while (masked.length < text.length) {
		const lineEnd = text.indexOf("\n", masked.length + CHARS_BETWEEN_PAUSES);
		const piece = text.slice(masked.length, lineEnd === -1 ? undefined : lineEnd);
		masked += piece.replace(WORD, (word) => (knownWords.has(word) ? word : maskOf(word)));
		await pause();
	}
	return masked;
}
