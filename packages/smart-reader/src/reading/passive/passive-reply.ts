import { estimateTokens } from "@pi-lean/core/cost";
import { allEntries, type Entry, lineCount, listedMembers, type Outline } from "@pi-lean/core/outline";
import { formatCall, plural, sum } from "@pi-lean/core/text";
import { smartReadCall, type Target } from "../../replies/printed-calls.ts";
import { type Reply, roomBeside } from "../../replies/reply.ts";
import { fittedSkeleton } from "../skeleton-reply.ts";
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
	const most = lines * MAX_PLAIN_CODE_SHARE;
	const isBody = ({ kind, members }: Entry) =>
		(kind === "function" || kind === "block") && members.every(({ isLocal }) => isLocal);
	const hugeBodies = allEntries(entries).filter((entry) => lineCount(entry) > most && isBody(entry));
	const plain = sum([...entries.filter(({ kind }) => kind === "code"), ...hugeBodies].map(unnamedLinesOf));
	return (
		plain > most ||
		entries.every((entry) => entry.kind === "comment" || (entry.kind === "code" && listedMembers(entry).length === 0))
	);
}

export interface WholeRead {
	outline: Outline;
	target: Target;
	prompt: string;
	/** The file's length. It exceeds the outline's if `read` cut the text short. */
	fileLines: number;
}

function noteOnRest(deliveredLines: number, fileLines: number, target: Target): string {
	const offset = deliveredLines + 1;
	const way = target.tools.includes("smart_read")
		? `The whole outline: ${smartReadCall(target, { mode: "skeleton" })}`
		: `Their text: ${formatCall("read", { path: target.path, offset })}`;
	return `[read stopped at line ${deliveredLines}, so lines ${offset}-${fileLines} are not outlined here. ${way}]`;
}

/** What replaces a whole read, or nothing when the text serves better. */
export function passiveReply({ outline, target, prompt, fileLines }: WholeRead): Reply | undefined {
	if (isMostlyPlainCode(outline)) return undefined;
	const named = symbolsNamedIn(prompt, outline);
	if (sum(named.map(lineCount)) > roomBeside([]).lines) return undefined;
	const rows = named.flatMap((entry) => sourceRows(outline, entry, target.path));
	const body = target.tools.includes("smart_read") ? "smart_read" : "read with offset and limit";
	const kept =
		named.length > 0 ? ` The source of ${plural(named.length, "symbol")} named in the prompt follows it.` : "";
	const notes = [`[Not the file's text: get a body with ${body}, or all of it by the same read again.${kept}]`];
	if (fileLines > outline.lines) notes.push(noteOnRest(outline.lines, fileLines, target));
	const shown = { ...outline, lines: fileLines };
	const reply = fittedSkeleton(shown, target, { notes, rows });
	const mostTokens = estimateTokens(outline.text) * (1 - MIN_SAVED_SHARE);
	return reply && estimateTokens(reply.text) <= mostTokens ? reply : undefined;
}
