// Passive mode: the result of a whole `read` of a long code file becomes the outline of the text that it delivered.
import type { AgentToolResult, ExtensionContext } from "@earendil-works/pi-coding-agent";
import {
	eventsOfFile,
	type FileEvent,
	identifyFile,
	LoadError,
	loadFile,
	type Reader,
	readIsLocal,
	resolvePath,
	reviewAsRead,
} from "@pi-lean/core/files";
import { dialectOf, languageOfFile, outlineSource } from "@pi-lean/core/outline";
import { conversationOf, sightOf } from "@pi-lean/core/session";
import { countLines, hashText } from "@pi-lean/core/text";
import { latestPrompt, switchedOn } from "../../state/conversation.ts";
import { isExcluded } from "../../state/exclude.ts";
import type { Services } from "../../state/services.ts";
import { recordReply } from "../record-reply.ts";
import { outlineOfBeginning } from "./outline-of-beginning.ts";
import { passiveReply } from "./passive-reply.ts";
import { asksForFullText } from "./read-prompt.ts";

type ReadResult = AgentToolResult<unknown>;

/** Returns the new content and the record of what it shows, or nothing if the result is to stay as it is. */
export async function outlineRead(path: string, result: ReadResult, ctx: ExtensionContext, services: Services) {
	const { pi, settings, failures } = services;
	const [block, ...remarks] = result.content;
	if (block?.type !== "text" || remarks.some(({ type }) => type === "image")) return undefined;
	const fileLanguage = languageOfFile(path, block.text);
	if (!fileLanguage || fileLanguage.isOftenData) return undefined;

	const { config } = settings(ctx);
	const conversation = conversationOf(ctx.sessionManager);
	const prompt = latestPrompt(conversation);
	if (!(switchedOn(conversation) ?? config.enabled) || asksForFullText(prompt.whole)) return undefined;
	if (isExcluded(config.exclude, await resolvePath(path, ctx.cwd), ctx.cwd)) return undefined;

	// A hook cannot call `read` again, so the only text that may be used is the page in this result.
	const reader: Reader = {
		cwd: ctx.cwd,
		isLocal: readIsLocal(pi),
		read: async () => ({ text: block.text }),
		review: (file, text) => reviewAsRead(pi, file, text),
	};
	const file = await loadFile(path, reader, { maxPages: 1 }).catch((error: unknown) => {
		if (!(error instanceof LoadError)) throw error;
		failures.last = `${path}: ${error.message}`;
	});
	if (!file) return undefined;
	const { text, nextLine, maskedRest, preface, remark, whole } = file;
	// The outline's line numbers must match those that a ranged read or an edit will find.
	if (file.isShifted || file.longLines.length > 0) return undefined;
	// `read` gave only the first page, and the parser cannot get the rest.
	if (nextLine !== undefined && !maskedRest) return undefined;
	const fileLines = whole.lines ?? countLines(text);
	if (fileLines <= config.threshold) return undefined;
	const identity = await identifyFile(path, ctx.cwd);
	const hash = whole.hash ?? hashText(text);
	// A model that reads a file again gets the text. A read counts as a repeat if the model can still see this text's
	// outline or an identical whole read, or if an earlier call on the file has been folded.
	const isAskedForAgain = (earlier: FileEvent) => {
		const sight = sightOf(conversation, earlier.call);
		if (sight === "compacted") return false;
		if (sight === "folded") return true;
		// Such an outline has no hash, so it is taken to be of the same text.
		if (earlier.type === "outline of an earlier release") return true;
		if (earlier.type === "read")
			return earlier.text === block.text && earlier.offset === undefined && earlier.limit === undefined;
		// An outline that impact mode added, of a file that the model had not named, does not count.
		return (
			earlier.type === "view" &&
			earlier.view.shown === "outline" &&
			earlier.view.hash === hash &&
			earlier.view.isAskedFor
		);
	};
	if ((await eventsOfFile(conversation, identity, ctx.cwd)).some(isAskedForAgain)) return undefined;

	const language = dialectOf(fileLanguage, text);
	const outline = await (maskedRest
		? outlineOfBeginning({ text, maskedRest: await maskedRest() }, language, ctx.signal)
		: outlineSource(text, language, ctx.signal));
	if (outline.doubt) {
		failures.last = `${path}: ${outline.doubt}`;
		return undefined;
	}
	const reply = passiveReply({ outline, path, tools: pi.getActiveTools() }, prompt.typed, fileLines);
	if (!reply) return undefined;
	const shown = [preface?.trim(), reply.text, remark?.trim()].filter(Boolean).join("\n\n");
	const { details } = await recordReply(reply, "passive", { ...file, identity }, { services, ctx });
	return { content: [{ type: "text", text: shown }, ...remarks], record: details };
}
