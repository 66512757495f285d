// A block's closing line, such as "[As of #40. Files changed: src/tax.py (#31). Last failure: #40]".
import {
	attemptOf,
	doesWork,
	failureShownBy,
	fileActionsOf,
	lastingActionOf,
	type Step,
	shellCommandIn,
	stepsOfCall,
} from "@pi-lean/core/commands";
import { type Conversation, foldsIn } from "@pi-lean/core/session";
import { isEditOrWrite, replacementsIn, textOf } from "@pi-lean/core/text";
import { changesSeenIn, onlyReads } from "../../calls/seen-changes.ts";
import type { ShownCall } from "../../calls/shown-calls.ts";
import { changedFiles, remarkOn } from "./changed-files.ts";
import { oneLine } from "./quote.ts";

const LISTED_FILES = 40;
const LISTED_COMMANDS = 10;
const NAME_CHARS = 200;

function failureOf({ call, args, content }: ShownCall): ReturnType<typeof failureShownBy> {
	const isError = call.result?.message.isError ?? false;
	// Any other tool's error is as certain a failure as a shell command's exit code, so it gets the same value.
	if (isError && shellCommandIn(args) === undefined) return "exit code";
	return failureShownBy(stepsOfCall(args), { isError, output: textOf(content) });
}

/** A key that is equal for two attempts at the same thing. A retried edit has the same new text, but other old text. */
function aimOf({ call, args }: ShownCall): string {
	const newTexts = replacementsIn(args).map(({ newText }) => newText);
	return (
		attemptOf(stepsOfCall(args)) || JSON.stringify([call.tool, newTexts.length > 0 ? [args.path, newTexts] : args])
	);
}

function describeLastFailure(calls: readonly ShownCall[], firstCall: number): string | undefined {
	const at = calls.findLastIndex(failureOf);
	const failure = calls[at];
	if (!failure) return undefined;
	const retry = calls.slice(at + 1).find((each) => each.call.result && aimOf(each) === aimOf(failure));
	// An earlier block has already reported this failure.
	if ((retry ?? failure).call.number < firstCall) return undefined;
	return [
		`Last failure: #${failure.call.number}`,
		failureOf(failure) === "output" && "going by its output",
		retry && `repeated as #${retry.call.number} with no failure shown`,
	]
		.filter(Boolean)
		.join(", ");
}

/**
 * Names a call's actions with lasting effects, such as `git commit`. An action on files, such as `sed -i`, is left out
 * if the call's changes were seen on the disk and all the step's arguments are known, unlike `$FILE`.
 */
function describeActions(conversation: Conversation, { call, args }: ShownCall): string | undefined {
	if (!call.result) return undefined;
	const wasSeen = changesSeenIn(conversation, call).length > 0;
	const hasUnknownArgument = ({ words }: Step) => words.includes(undefined);
	const actions = stepsOfCall(args).flatMap((step) => [
		...[lastingActionOf(step) ?? []].flat(),
		...(wasSeen && !hasUnknownArgument(step) ? [] : fileActionsOf(step)),
	]);
	const outcome = call.result.message.isError ? " (failed)" : "";
	const names = oneLine([...new Set(actions)].join(" + "), NAME_CHARS);
	return actions.length > 0 ? `#${call.number} ${names}${outcome}` : undefined;
}

function mayChangeFilesUnseen({ call, args }: ShownCall): boolean {
	if (shellCommandIn(args) !== undefined)
		return stepsOfCall(args).some((step) => doesWork(step) || fileActionsOf(step).length > 0);
	return !onlyReads(call.tool) && !(isEditOrWrite(call.tool) && typeof args.path === "string");
}

const listLatest = (items: string[], most: number): string =>
	[...(items.length > most ? [`${items.length - most} earlier`] : []), ...items.slice(-most)].join(", ");

/**
 * The closing line for the calls from `firstCall` on, or "" if there is nothing to say. `calls` are all of the
 * conversation's calls up to the end of the block. With `isLocal`, the files are looked for on this machine.
 */
export function describeState(
	conversation: Conversation,
	calls: readonly ShownCall[],
	{ firstCall = 1, isLocal = false } = {},
): string {
	const blockCalls = calls.filter(({ call }) => call.number >= firstCall);
	const earlierClosings = foldsIn(conversation).all.flatMap(({ block, undoneBy }) =>
		undoneBy ? [] : (block?.closing ?? []),
	);
	const files = [...changedFiles(conversation, calls)].flatMap(([path, file]) => {
		const remark = remarkOn(path, file, isLocal ? conversation.cwd : undefined);
		const item = `${oneLine(path, NAME_CHARS)} (${remark.text})`;
		// A file that an earlier block changed is listed again only to correct what an earlier closing line said.
		const isNews =
			file.call >= firstCall || (remark.contradictsLastChange && !earlierClosings.some((line) => line.includes(item)));
		return isNews ? item : [];
	});
	const commands = blockCalls.flatMap((shown) => describeActions(conversation, shown) ?? []);
	const isFileListComplete = !blockCalls.some(mayChangeFilesUnseen);
	const sentences = [
		files.length > 0 &&
			`Files changed${firstCall > 1 ? ` since #${firstCall - 1}` : ""}: ${listLatest(files, LISTED_FILES)}`,
		files.length === 0 && isFileListComplete && firstCall === 1 && "No call changed a file",
		commands.length > 0 && `Commands that can change things: ${listLatest(commands, LISTED_COMMANDS)}`,
		!isFileListComplete && "Commands and other tools may have changed files that are not listed here",
		describeLastFailure(calls, firstCall),
	].filter(Boolean);
	return sentences.length > 0 ? `[As of #${calls.at(-1)?.call.number ?? 0}. ${sentences.join(". ")}]` : "";
}
