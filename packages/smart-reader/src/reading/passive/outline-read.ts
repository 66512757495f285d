// Passive mode: the result of a whole `read` of a long code file becomes the outline of the text that it delivered.
import type { AgentToolResult, ExtensionContext } from "@earendil-works/pi-coding-agent";
import {
	eventsOfFile,
	identifyFile,
	LoadError,
	loadFile,
	type Reader,
	readIsLocal,
	resolvePath,
	reviewAsRead,
} from "@pi-lean/core/files";
import { dialectOf, languageOfFile, outlineSource } from "@pi-lean/core/outline";
import { conversationOf } from "@pi-lean/core/session";
import { countLines, hashText } from "@pi-lean/core/text";
import { latestPrompt, switchedOn } from "../../state/conversation.ts";
import { isExcluded } from "../../state/exclude.ts";
import type { Services } from "../../state/services.ts";
import { recordReply } from "../record-reply.ts";
import { outlineOfBeginning } from "./outline-of-beginning.ts";
import { passiveReply } from "./passive-reply.ts";
import { asksForFullText } from "./read-prompt.ts";
import { wasReadBefore } from "./was-read-before.ts";

/** Returns the new content and the record of what it shows, or nothing if the result is to stay as it is. */
export async function outlineRead(
	path: string,
	result: AgentToolResult<unknown>,
	ctx: ExtensionContext,
	{ pi, settings, failures }: Services,
) {
	const [block, ...remarks] = result.content;
	if (block?.type !== "text" || remarks.some(({ type }) => type === "image")) return undefined;
	const known = languageOfFile(path, block.text);
	if (!known || known.isOftenData) return undefined;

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
	if (nextLine !== undefined && !maskedRest) return undefined;
	const fileLines = whole.lines ?? countLines(text);
	if (fileLines <= config.threshold) return undefined;
	const identity = await identifyFile(path, ctx.cwd);
	const history = await eventsOfFile(conversation, identity, ctx.cwd);
	if (wasReadBefore(conversation, history, whole.hash ?? hashText(text), block.text)) return undefined;

	const language = dialectOf(known, text);
	const outline = await (maskedRest
		? outlineOfBeginning({ text, maskedRest: await maskedRest() }, language, ctx.signal)
		: outlineSource(text, language, ctx.signal));
	if (outline.doubt) {
		failures.last = `${path}: ${outline.doubt}`;
		return undefined;
	}
	const target = { path, tools: pi.getActiveTools() };
	const reply = passiveReply({ outline, target, prompt: prompt.typed, fileLines });
	if (!reply) return undefined;
	const shown = [preface?.trim(), reply.text, remark?.trim()].filter(Boolean).join("\n\n");
	return {
		content: [{ type: "text", text: shown }, ...remarks],
		record: await recordReply({ pi, ctx }, "passive", { identity, text, whole }, reply),
	};
}
