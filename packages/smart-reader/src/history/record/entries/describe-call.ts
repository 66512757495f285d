// A call's entry in the record, such as "#31 edit src/tax.py in line_tax +6 -3". A model notices missing code and asks
// for it, but does not notice a missing conclusion or side effect, so an entry keeps those two.
import { isAbsolute } from "node:path";
import { type Change, doesWork, findChanges, stepsOfCall } from "@pi-lean/core/commands";
import { displayPath } from "@pi-lean/core/files";
import { isEditOrWrite, textOf } from "@pi-lean/core/text";
import type { ShownCall } from "../../calls/shown-calls.ts";
import { wasNewFile } from "../../calls/write-record.ts";
import { describeArguments } from "./describe-arguments.ts";
import { describeRead, describeResult, PROSE_FILE } from "./describe-result.ts";
import { findDefinitions } from "./find-definitions.ts";
import { listed, oneLine } from "./quote.ts";
import { failureLinesIn } from "./summarise-output.ts";
import { symbolAround } from "./symbol-around.ts";

const PATH_CHARS = 240;
const NAME_CHARS = 80;
const LISTED_NAMES = 4;
/** From a tool other than edit and write, a result up to this long is taken to only confirm the change. */
const CONFIRMATION_CHARS = 60;

/** What the conversation had shown of a file, latest first. */
type EarlierTexts = (path: string) => Iterable<string>;

export const changesOf = ({ call, args }: ShownCall): Change[] =>
	findChanges(call.tool, args, wasNewFile(call.result?.message.details));

const shortPath = (path: string, cwd: string): string =>
	oneLine(isAbsolute(path) ? displayPath(path, cwd) : path, PATH_CHARS);

function describeChange(
	{ path, how, added, removed, landmark }: Change,
	cwd: string,
	earlierTexts: EarlierTexts,
): string {
	const defined = findDefinitions(added.join("\n"), PROSE_FILE.test(path)).map(({ name }) => name);
	const around = landmark && symbolAround(landmark, earlierTexts(path));
	return [
		shortPath(path, cwd),
		how !== "changed" && `(${how})`,
		around && !defined.includes(around) && `in ${oneLine(around, NAME_CHARS)}`,
		how !== "deleted" && `+${added.length}${removed.length > 0 ? ` -${removed.length}` : ""}`,
		oneLine(listed(defined, LISTED_NAMES), PATH_CHARS),
	]
		.filter(Boolean)
		.join(" ");
}

function headOf(shown: ShownCall, cwd: string, subject?: string): string {
	const { call, args } = shown;
	const isRead = call.tool === "read" && typeof args.path === "string";
	const what = subject ?? (isRead ? shortPath(String(args.path), cwd) : describeArguments(shown, cwd));
	return [`#${call.number}`, oneLine(call.tool, NAME_CHARS), what].filter(Boolean).join(" ");
}

export function describeCall(shown: ShownCall, cwd: string, earlierTexts: EarlierTexts = () => []): string {
	const { call, args, content } = shown;
	const changes = changesOf(shown);
	const changesNothing = changes.every(
		({ how, added, removed }) => how === "changed" && added.length + removed.length === 0,
	);
	if (changesNothing) return `${headOf(shown, cwd)} ${describeRead(shown) ?? describeResult(shown, cwd)}`;
	if (!call.result || call.result.message.isError)
		return `${headOf(shown, cwd, changes.map(({ path }) => shortPath(path, cwd)).join(", "))} ${describeResult(shown, cwd)}`;
	const otherSteps = stepsOfCall(args).filter((step) => doesWork(step) && step.program !== "apply_patch");
	const parts = [
		...changes.map((change) => describeChange(change, cwd, earlierTexts)),
		...otherSteps.map(({ source }) => `ran ${oneLine(source, PATH_CHARS)}`),
	];
	const changed = headOf(shown, cwd, parts.join("; "));
	// A result that only confirms the change says nothing new.
	const onlyConfirms = otherSteps.length === 0 && failureLinesIn(textOf(content)).length === 0;
	return onlyConfirms && (isEditOrWrite(call.tool) || textOf(content).length <= CONFIRMATION_CHARS)
		? changed
		: `${changed} ${describeResult(shown, cwd)}`;
}

/** The entry of a call that stays in the request as it was. */
export const describeWhole = (shown: ShownCall, cwd: string): string =>
	`${headOf(shown, cwd, changesOf(shown).map(({ path }) => shortPath(path, cwd))[0])} → not folded`;
