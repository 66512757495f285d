import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { onlyFilePrintedBy } from "@pi-lean/core/commands";
import {
	displayPath,
	type FileEvent,
	fileHistoryOf,
	openLocalFile,
	parseReadPage,
	readIsLocal,
	showsAll,
} from "@pi-lean/core/files";
import type { Conversation } from "@pi-lean/core/session";
import { printable, replacementsIn, textOf } from "@pi-lean/core/text";
import type { ShownCall } from "../calls/shown-calls.ts";
import { commandOf } from "../record/entries/describe-arguments.ts";

/** Removes a byte order mark, which `read` leaves in, and CRLF line ends, which `edit` keeps. */
const normalised = (text: string): string => text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");

/** Whether the file's present text still matches what the call showed, wrote or inserted. */
function agreesWith(event: FileEvent, now: { text: string; hash: string }): boolean {
	const text = normalised(now.text);
	const { args, result } = event.call;
	if ("view" in event) return event.view.hash === now.hash;
	if (event.type === "written") return normalised(String(args.content)) === text;
	if (event.type === "edited") return replacementsIn(args).every(({ newText }) => text.includes(normalised(newText)));
	if (event.type !== "read" || result?.message.content.some(({ type }) => type === "image")) return true;
	const first = Math.max(1, event.offset ?? 1);
	const page = normalised(parseReadPage(event.text, first).text ?? "");
	if (showsAll(event)) return text === page;
	const linesFromFirst = text.split("\n").slice(first - 1);
	// A page of a CRLF file ends between the CR and the LF.
	return linesFromFirst.join("\n").startsWith(page.replace(/\r$/, ""));
}

/** A remark for each of the call's files that has changed since the call. */
export async function changesSince(
	conversation: Conversation,
	shown: ShownCall,
	pi: ExtensionAPI,
	cwd: string,
): Promise<string[]> {
	const { call } = shown;
	const { events, byFile } = await fileHistoryOf(conversation, cwd);
	async function remarkOn(
		path: string,
		isPart: boolean,
		agrees: (now: { text: string; hash: string }) => boolean,
	): Promise<string[]> {
		const { file, isMissing, content } = await openLocalFile(path, cwd, readIsLocal(pi));
		const name = printable(displayPath(file, cwd));
		if (isMissing) return [`${name} has been deleted or moved since`];
		const laterChange = byFile
			.get(file)
			?.findLast((each) => each.call.number > call.number && ["edited", "written"].includes(each.type));
		if (laterChange) return [`${name} has changed since, last by #${laterChange.call.number}`];
		// If the call showed or edited only a part of the file, only the modification time reveals a change elsewhere.
		// A result's time is rounded down to the millisecond, and a file's is not, hence the 1.
		const isNewer = content !== undefined && content.modifiedAt > (call.result?.message.timestamp ?? 0) + 1;
		return content && (!agrees(content) || (isPart && isNewer)) ? [`${name} has changed since`] : [];
	}
	const eventsOfCall = events.filter((event) => event.call === call && event.type !== "failed write");
	const printedPath = call.result?.message.isError ? undefined : onlyFilePrintedBy(commandOf(shown) ?? "")?.path;
	const remarks = [
		...eventsOfCall.map((event) =>
			remarkOn(event.file, event.type === "edited" || (event.type === "read" && !showsAll(event)), (now) =>
				agreesWith(event, now),
			),
		),
		...(printedPath
			? [remarkOn(printedPath, true, ({ text }) => normalised(text).includes(normalised(textOf(shown.content)).trim()))]
			: []),
	];
	return (await Promise.all(remarks)).flat();
}
