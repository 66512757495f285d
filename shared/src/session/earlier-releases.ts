// Reads sessions of earlier releases, which left some facts only in a message's wording, a tool's name or a special
// value. The current release stores those facts as typed data. kept.ts says what a "view" is.
import { printable } from "../text/index.ts";
import { FOLDING } from "./own-names.ts";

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

/** Whether a `read` of `path` gave an outline, whose view a later extension then dropped. */
export const isOldUnrecordedOutline = (path: string, text: string): boolean => {
	const opening = `[outline of ${printable(path)} · `;
	const at = text.indexOf(opening);
	return at !== -1 && /^\d+ lines? · bodies hidden/.test(text.slice(at + opening.length));
};

/** For a view stored without `isAskedFor`. An outline that impact mode added unasked has `tokensBefore: 0`. */
export const wasOldViewAskedFor = ({ tokensBefore }: { tokensBefore: number }): boolean => tokensBefore > 0;

/** Infers `source` and `replaces`, for a view that was stored without them, from the tool that gave the view. */
export function oldViewOrigin(tool: string, { shown, isAskedFor }: { shown: string; isAskedFor: boolean }) {
	const origin = <const Replaces>(name: string, action: string, replaces: Replaces) => ({
		source: { package: name, action },
		replaces,
	});
	if (!isAskedFor) return origin("pi-smart-reader", "impact", "nothing");
	if (tool === "bulk_read") return origin("pi-bulk-read", "outline", shown === "text" ? "nothing" : "likely read");
	if (tool === "smart_read") return origin("pi-smart-reader", shown === "text" ? "symbol" : "skeleton", "likely read");
	return origin("pi-smart-reader", "passive", "read");
}

/** The `recalls` field, for a result that was stored without one. Undefined for any other tool. */
export const recallInOldResult = (tool: string) => (tool === "smart_recall" ? FOLDING : undefined);
