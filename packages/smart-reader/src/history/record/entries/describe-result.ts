// What an entry says of a call's result.
import { doesWork, isPrinter, isSearch, onlyFilePrintedBy, stepsOfCall } from "@pi-lean/core/commands";
import { parseReadPage } from "@pi-lean/core/files";
import { formatSpan } from "@pi-lean/core/outline";
import { viewsIn } from "@pi-lean/core/session";
import { countLines, formatCount, parsedIfJson, plural, startLineOfRead, textOf } from "@pi-lean/core/text";
import type { ShownCall } from "../../calls/shown-calls.ts";
import { commandOf } from "./describe-arguments.ts";
import { cutMiddle, linesOf, outputLines } from "./quote.ts";
import { summariseOutline, summariseText } from "./summarise-file.ts";
import {
	failureLinesIn,
	meaningfulLines,
	summariseHits,
	summariseLookUp,
	summariseOutput,
} from "./summarise-output.ts";
import { summariseOwnTool } from "./summarise-own-tool.ts";

/** A result up to this long is kept whole. */
const SHORT_CHARS = 160;
/** How much is kept from an unknown tool, such as a sub-agent, whose answer may be all conclusions. */
const OTHER_TOOL_CHARS = 900;

export const PROSE_FILE = /\.(?:md|mdx|markdown)\b/i;
const EXIT_CODE = /\n*Command exited with code (\d+)\s*$/;
/** What codemode puts before the output of a script that has run to its end. */
const SCRIPT_HEADER = /^Script completed\nWall time [^\n]*\nOutput:\s*/;

/** `{"id":7,"log":"a\nb"}` becomes the lines `id: 7`, `a` and `b`. Text that is not JSON is returned as it is. */
function flattenJson(text: string): string {
	const flatten = (value: unknown, name = ""): string[] => {
		if (typeof value === "object" && value !== null)
			return Object.entries(value).flatMap(([key, field]) => flatten(field, Array.isArray(value) ? name : key));
		return typeof value === "string" && value.includes("\n") ? [value] : [`${name}: ${value}`];
	};
	const value = parsedIfJson(text);
	return typeof value === "string" ? text : flatten(value).join("\n");
}

/** Describes the result of a `read`, whether text or outline. In the entry this follows the path without an arrow. */
export function describeRead({ call, args, content }: ShownCall): string | undefined {
	const text = textOf(content);
	if (call.tool !== "read" || !call.result || call.result.message.isError || text.length <= SHORT_CHARS)
		return undefined;
	// A view describes our own result, so it does not apply once another extension has altered the result.
	const isAltered = content !== call.result.message.content;
	const views = isAltered ? [] : viewsIn(call.result.message.details);
	if (views.some(({ shown }) => shown === "outline")) return `outline: ${summariseOutline(text) ?? "no definitions"}`;
	const first = startLineOfRead(args);
	const page = parseReadPage(text, first).text ?? "";
	const span = formatSpan(first, first + countLines(page) - 1);
	const definitions = summariseText(page, PROSE_FILE.test(String(args.path)), first);
	return definitions ? `${span}: ${definitions}` : span;
}

function describeCommand({ args }: ShownCall, command: string, text: string): string {
	const steps = stepsOfCall(args);
	// The output of a build, a test or the like never counts as a file's text or as search hits, even if filtered.
	if (steps.length === 0 || steps.some(doesWork)) return summariseOutput(text);
	const file = onlyFilePrintedBy(command);
	const printsFiles = steps.some((step) => isPrinter(step) && !step.isFilter);
	const definitions = printsFiles && summariseText(text, PROSE_FILE.test(file?.path ?? ""), file?.firstLine);
	if (definitions) return `${plural(countLines(text), "line")}: ${definitions}`;
	const hits = steps.some(isSearch) && summariseHits(text);
	// Failure lines are kept from a printed file, which may be a log. In a search or a diff they are only quoted text.
	return hits || (printsFiles && failureLinesIn(text).length > 0 ? summariseOutput(text) : summariseLookUp(text));
}

function describeUnknownTool(text: string): string {
	const kept = cutMiddle(text, OTHER_TOOL_CHARS);
	const omittedFailures = failureLinesIn(text).filter((line) => !kept.includes(line));
	const size = kept === text ? "" : `${formatCount(text.length)} characters, the middle left out`;
	return (
		size +
		outputLines([...meaningfulLines(kept), ...omittedFailures.slice(0, 1).map((line) => cutMiddle(line, SHORT_CHARS))])
	);
}

function summarise(shown: ShownCall, text: string, isError: boolean, cwd: string): string {
	const command = commandOf(shown);
	const { tool } = shown.call;
	if (text.length <= SHORT_CHARS) return outputLines(linesOf(text).flatMap((line) => line.trim() || []));
	if (isError) return summariseOutput(text);
	if (command !== undefined) return describeCommand(shown, command, text);
	if (tool === "grep") return summariseHits(text) ?? summariseLookUp(text);
	if (tool === "find" || tool === "ls") return summariseLookUp(text);
	return summariseOwnTool(shown, text, cwd) ?? describeUnknownTool(text);
}

/** The result's part of an entry. It starts with "→", and any quoted output follows on lines of its own. */
export function describeResult(shown: ShownCall, cwd: string): string {
	const { call, content } = shown;
	if (!call.result) return "→ no result";
	const { isError } = call.result.message;
	const whole = textOf(content);
	const exit = commandOf(shown) !== undefined && isError ? EXIT_CODE.exec(whole.slice(-100)) : null;
	const text = flattenJson(whole.slice(0, whole.length - (exit?.[0].length ?? 0)).replace(SCRIPT_HEADER, "")).trim();
	const images = content.filter(({ type }) => type === "image").length;
	const summary = summarise(shown, text, isError, cwd);
	const [firstLine = ""] = summary.split("\n", 1);
	const facts = [isError && (exit ? `exit ${exit[1]}` : "FAILED"), images > 0 && plural(images, "image"), firstLine];
	const said = facts.filter(Boolean).join(", ") || (text ? "" : "no output");
	return `→${said && ` ${said}`}${summary.slice(firstLine.length)}`;
}
