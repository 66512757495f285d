import { estimateTokens } from "@pi-lean/core/cost";
import { allEntries, type Entry, lineCount, listedMembers, type Outline } from "@pi-lean/core/outline";
import { formatCall, plural, sum } from "@pi-lean/core/text";
import { outlineCall } from "../../replies/call.ts";
import { roomBeside } from "../../replies/reply.ts";
import { fittedSkeleton, type Skeleton } from "../skeleton-reply.ts";
import { sourceRows } from "../symbol-rows.ts";
import { symbolsNamedIn } from "./read-prompt.ts";

const MIN_SAVED_SHARE = 0.5;
/** An outline says little about plain statements, so a file that is mostly those would only be read again. */
const MAX_PLAIN_CODE_SHARE = 0.5;

/** How many lines of an entry lie outside its listed symbols. */
const unnamedLinesOf = (entry: Entry): number =>
	listedMembers(entry).reduce(
		(lines, member) => lines - lineCount(member) + (member.kind === "code" ? unnamedLinesOf(member) : 0),
		lineCount(entry),
	);

/** Whether most of the file is plain statements, or one function body that the outline does not break down. */
function isMostlyPlainCode({ entries, lines }: Outline): boolean {
	const maxPlainLines = lines * MAX_PLAIN_CODE_SHARE;
	const isBody = ({ kind, members }: Entry) =>
		(kind === "function" || kind === "block") && members.every(({ isLocal }) => isLocal);
	const hugeBodies = allEntries(entries).filter((entry) => lineCount(entry) > maxPlainLines && isBody(entry));
	const plainLines = sum([...entries.filter(({ kind }) => kind === "code"), ...hugeBodies].map(unnamedLinesOf));
	return (
		plainLines > maxPlainLines ||
		entries.every((entry) => entry.kind === "comment" || (entry.kind === "code" && listedMembers(entry).length === 0))
	);
}

/**
 * What replaces a whole read, or nothing when the text serves better. `fileLines` exceeds the outline's lines if `read`
 * cut the text short.
 */
export function passiveReply({ outline, path, tools }: Omit<Skeleton, "notes">, prompt: string, fileLines: number) {
	if (isMostlyPlainCode(outline)) return undefined;
	const named = symbolsNamedIn(prompt, outline);
	if (sum(named.map(lineCount)) > roomBeside([]).lines) return undefined;
	const rows = named.flatMap((entry) => sourceRows(outline, entry, path));
	const hasSmartRead = tools.includes("smart_read");
	const bodyTool = hasSmartRead ? "smart_read" : "read with offset and limit";
	const ofNamed =
		named.length > 0 ? ` The source of ${plural(named.length, "symbol")} named in the prompt follows it.` : "";
	const notes = [`[Not the file's text: get a body with ${bodyTool}, or all of it by the same read again.${ofNamed}]`];
	if (fileLines > outline.lines) {
		const offset = outline.lines + 1;
		const howToGetRest = hasSmartRead
			? `The whole outline: ${outlineCall(path)}`
			: `Their text: ${formatCall("read", { path, offset })}`;
		notes.push(
			`[read stopped at line ${outline.lines}, so lines ${offset}-${fileLines} are not outlined here. ${howToGetRest}]`,
		);
	}
	const reply = fittedSkeleton({ outline: { ...outline, lines: fileLines }, path, tools, notes }, rows);
	const maxTokens = estimateTokens(outline.text) * (1 - MIN_SAVED_SHARE);
	return reply && estimateTokens(reply.text) <= maxTokens ? reply : undefined;
}
