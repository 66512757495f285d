// A call's entry in the record. A model notices that code is missing, and asks for it. It does not notice a missing
// conclusion or side effect, so those are what an entry keeps. Plain data in and out.

import {
	type Change,
	doesWork,
	findChanges,
	isPrinter,
	isSearch,
	onlyFilePrintedBy,
	scriptIn,
	shellCommandIn,
	stepsOfCall,
} from "@pi-lean/core/commands";
import { parseReadPage, viewsIn } from "@pi-lean/core/files";
import { formatSpan } from "@pi-lean/core/outline";
import { countLines, cutText, firstLineOf, formatCount, plural, stringsIn, textOf } from "@pi-lean/core/text";
import type { ShownCall } from "../../calls/shown-calls.ts";
import { wasNewFile } from "../../calls/write-record.ts";
import { findDefinitions } from "./find-definitions.ts";
import { listed, oneLine, quote, quoteLines } from "./quote.ts";
import { summariseOutline, summariseText } from "./summarise-file.ts";
import { summariseHits, summariseOutput, troubleIn } from "./summarise-output.ts";
import { symbolAround } from "./symbol-around.ts";

/** A result up to this long is kept whole. */
const SHORT_CHARS = 200;
const [ARGUMENT_CHARS, ADDED_LINE_CHARS] = [240, 80];
/** Of a tool that we know nothing about, such as a sub-agent, whose answer may be all conclusions. */
const [OTHER_HEAD_CHARS, OTHER_TAIL_CHARS] = [700, 300];
const LISTED_NAMES = 4;

const PROSE_FILE = /\.(?:md|mdx|markdown)\b/i;
const EXIT_CODE = /\n*Command exited with code (\d+)\s*$/;

/** The shell command that a call runs, or the script that calls tools as pi's codemode does, whatever its tool's name. */
export const commandOf = ({ args }: Pick<ShownCall, "args">): string | undefined =>
	shellCommandIn(args) ?? scriptIn(args);

export const changesOf = ({ call, args }: ShownCall): Change[] =>
	findChanges(call.tool, args, wasNewFile(call.result?.message.details));

/** One string argument as it is, and several as JSON. */
export function describeArguments(shown: ShownCall): string {
	const values = Object.values(shown.args);
	const [only] = values;
	if (values.length === 0) return "";
	const text =
		commandOf(shown) ?? (values.length === 1 && typeof only === "string" ? only : JSON.stringify(shown.args));
	return oneLine(text, ARGUMENT_CHARS);
}

function describeChange(
	{ path, how, added, removed, landmark }: Change,
	earlierTexts: (path: string) => Iterable<string>,
): string {
	const defined = findDefinitions(added.join("\n"), PROSE_FILE.test(path)).map(({ name }) => name);
	const around = landmark && symbolAround(landmark, earlierTexts(path));
	const firstAdded = added.find((line) => /\w{3}/.test(line))?.trim();
	return [
		oneLine(path, ARGUMENT_CHARS),
		how !== "changed" && `(${how})`,
		around && !defined.includes(around) && `in ${oneLine(around, ADDED_LINE_CHARS)}`,
		`+${added.length}${removed.length > 0 ? ` -${removed.length}` : ""}`,
		defined.length > 0
			? quote(listed(defined, LISTED_NAMES))
			: firstAdded && quote(cutText(firstAdded, ADDED_LINE_CHARS)),
	]
		.filter(Boolean)
		.join(" ");
}

function describeRead({ call, args, content }: ShownCall, text: string): string | undefined {
	const isProse = stringsIn(args).some((each) => PROSE_FILE.test(each));
	// A view record describes the result as we made it, and not what another extension made of that.
	const views = content === call.result?.message.content ? viewsIn(call.result.message.details) : [];
	if (views.some(({ shown, isAskedFor }) => shown === "outline" && isAskedFor))
		return `outline ${summariseOutline(text) ?? ""}`;
	if (call.tool !== "read")
		return views.some(({ isAskedFor }) => isAskedFor) ? summariseText(text, isProse) : undefined;
	const first = firstLineOf(args);
	const page = parseReadPage(text, first).text ?? "";
	const span = `lines ${formatSpan(first, first + countLines(page) - 1)}`;
	return `${span}: ${summariseText(page, isProse, first) ?? quote(cutText(page.trim(), SHORT_CHARS / 2))}`;
}

function describeCommand({ args }: ShownCall, command: string, text: string): string {
	const steps = stepsOfCall(args);
	// The output of a program that does work is never taken for a file or for hits, whatever filters it.
	if (steps.some(doesWork)) return summariseOutput(text);
	const file = onlyFilePrintedBy(command);
	const isRead = steps.some((step) => isPrinter(step) && !step.isFilter) && troubleIn(text).length === 0;
	const definitions = isRead && summariseText(text, PROSE_FILE.test(file?.path ?? ""), file?.firstLine);
	if (definitions) return `${plural(countLines(text), "line")}: ${definitions}`;
	return (steps.some(isSearch) && summariseHits(text)) || summariseOutput(text);
}

function describeOther(text: string): string {
	if (text.length <= OTHER_HEAD_CHARS + OTHER_TAIL_CHARS) return quote(text);
	const [head, tail] = [cutText(text, OTHER_HEAD_CHARS), text.slice(-OTHER_TAIL_CHARS).toWellFormed()];
	const [trouble] = troubleIn(text).filter((line) => !head.includes(line) && !tail.includes(line));
	return `${formatCount(text.length)} characters, the middle left out ${quote([head, ...(trouble ? [trouble, "…"] : []), tail].join("\n"))}`;
}

function describeResult(shown: ShownCall): string {
	const { call, content } = shown;
	if (!call.result) return "no result";
	const [command, images] = [commandOf(shown), content.filter(({ type }) => type === "image").length];
	const { isError } = call.result.message;
	const exitCode = command !== undefined && isError ? EXIT_CODE.exec(textOf(content).slice(-100))?.[1] : undefined;
	const text = exitCode ? textOf(content).slice(0, textOf(content).lastIndexOf("Command exited")) : textOf(content);
	const isShort = text.trim().length <= SHORT_CHARS;
	function summary(): string {
		if (isShort) return text.trim() ? quote(text.trim()) : images > 0 ? "" : "no output";
		if (isError) return summariseOutput(text);
		if (command !== undefined) return describeCommand(shown, command, text);
		if (call.tool === "grep") return summariseHits(text) ?? summariseOutput(text);
		if (call.tool === "find" || call.tool === "ls") return summariseOutput(text);
		return describeRead(shown, text) ?? describeOther(text);
	}
	const outcome = isError ? (exitCode ? `exit ${exitCode}` : "FAILED") : "";
	return [outcome, images > 0 && plural(images, "image"), summary()].filter(Boolean).join(" ");
}

/** `earlierTexts` gives what the conversation had shown of a file, latest first. */
export function describeCall(shown: ShownCall, earlierTexts: (path: string) => Iterable<string> = () => []): string {
	const { call, args, content } = shown;
	const head = `#${call.number} ${oneLine(call.tool, ADDED_LINE_CHARS)}`;
	const changes = changesOf(shown);
	if (changes.every(({ how, added, removed }) => how === "changed" && added.length + removed.length === 0)) {
		const what =
			call.tool === "read" && typeof args.path === "string"
				? oneLine(args.path, ARGUMENT_CHARS)
				: describeArguments(shown);
		return `${[head, what].filter(Boolean).join(" ")} → ${describeResult(shown)}`;
	}
	if (!call.result || call.result.message.isError)
		return `${head} ${changes.map(({ path }) => oneLine(path, ARGUMENT_CHARS)).join(", ")} → ${describeResult(shown)}`;
	const otherSteps = stepsOfCall(args).filter((step) => doesWork(step) && step.program !== "apply_patch");
	const alsoRan = otherSteps.map(({ source }) => `ran ${oneLine(source, ARGUMENT_CHARS)}`);
	const changed = `${head} ${[...changes.map((change) => describeChange(change, earlierTexts)), ...alsoRan].join("; ")}`;
	// pi's own tools only confirm a change. Another tool may have done more, or failed without saying so to pi.
	const isPlain = ["edit", "write"].includes(call.tool) && troubleIn(textOf(content)).length === 0;
	return isPlain ? changed : `${changed} → ${describeResult(shown)}`;
}

/** The entry of a call that stays whole. */
export function describeWhole({ call, args, content }: ShownCall): string {
	const outcome = call.result?.message.isError ? "FAILED, " : "";
	const head = `#${call.number} ${oneLine(call.tool, ADDED_LINE_CHARS)} ${oneLine(JSON.stringify(args), Number.POSITIVE_INFINITY)}`;
	return `${head} → ${outcome}kept whole:\n${quoteLines(textOf(content))}`;
}
