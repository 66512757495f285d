import type { Call } from "./script.ts";

const STRING = String.raw`"(?:[^"\\]|\\.)*"`;
/** A JSON object with no object inside. A call's arguments may hold one such, as `options`. */
const FLAT = String.raw`\{(?:${STRING}|[^{}"])*\}`;
const CALL = new RegExp(
	String.raw`\b(smart_recall|smart_read|bulk_read|load_tools|read) (\{(?:${STRING}|${FLAT}|[^{}"])*\})`,
	"g",
);

/** The tool calls that a result's notices print, to be run as printed. */
export const printedCalls = (text: string): Call[] =>
	[...text.matchAll(CALL)].map(([, tool = "", args = ""]) => [tool, JSON.parse(args)]);
