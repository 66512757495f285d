// The one adapter for sessions in which the first release left a fact in its wording, or in a special value.
// Everything that is written now is typed data, and nothing else in the project looks at such text.
import { printable } from "../text/index.ts";

const REFUSAL_OPENINGS = [
	"Not written: you have seen only the outline of",
	"Not written: your context no longer holds the text of",
];
const READERS = ["smart_read", "bulk_read"];

/** Whether the error of a `write` is the guard's refusal. */
export const isOldRefusal = (error: string): boolean => REFUSAL_OPENINGS.some((opening) => error.includes(opening));

/** Whether the error of a call that never ran is a reader's complaint about its arguments. */
export const isOldArgumentError = (tool: string, error: string): boolean =>
	READERS.includes(tool) && error.startsWith(`${tool}: `);

/** Whether a `read` of `path` gave an outline, whose view record a later extension then dropped. */
export const isOldUnrecordedOutline = (path: string, text: string): boolean => {
	const opening = `[outline of ${printable(path)} · `;
	const at = text.indexOf(opening);
	return at !== -1 && /^\d+ lines? · bodies hidden/.test(text.slice(at + opening.length));
};

/** Whether a view record without `isAskedFor` was asked for. An outline that impact mode added had saved nothing. */
export const wasOldViewAskedFor = ({ tokensBefore }: { tokensBefore: number }): boolean => tokensBefore > 0;
