// Passive mode: the result of a whole `read` of a long code file becomes its outline.
import type { ExtensionContext, ToolResultEvent, ToolResultEventResult } from "@earendil-works/pi-coding-agent";
import {
	eventsOfFile,
	identifyFile,
	type LoadedFile,
	loadFile,
	parseReadPage,
	readIsLocal,
	resolvePath,
} from "@pi-lean/core/files";
import { dialectOf, languageOfFile, outlineSource } from "@pi-lean/core/outline";
import { conversationOf } from "@pi-lean/core/session";
import { countLines, fieldsOf, hashText } from "@pi-lean/core/text";
import { recordReply } from "../replies/record-reply.ts";
import { latestPrompt, switchedOn } from "../state/conversation.ts";
import { isExcluded } from "../state/exclude.ts";
import type { Runtime } from "../state/runtime.ts";
import { passiveReply } from "./passive-reply.ts";
import { asksForFullText } from "./read-prompt.ts";
import { wasReadBefore } from "./was-read-before.ts";

/** An earlier extension may have added its own words after the file's text. */
const withoutAddition = ({ text, onDisk }: LoadedFile): { text: string; added?: string } =>
	onDisk && text.startsWith(onDisk) ? { text: onDisk, added: text.slice(onDisk.length) } : { text };

export async function outlineRead(
	event: ToolResultEvent,
	ctx: ExtensionContext,
	runtime: Runtime,
): Promise<ToolResultEventResult | undefined> {
	const { path, offset, limit } = event.input;
	const [block, ...remarks] = event.content;
	// A nested call's result goes to a program, which may well write it back to the file.
	if (event.parentToolCallId !== undefined || event.isError || typeof path !== "string") return undefined;
	if ((offset ?? limit ?? null) !== null || block?.type !== "text") return undefined;
	if (remarks.some(({ type }) => type === "image")) return undefined;
	const known = languageOfFile(path, block.text);
	if (!known || known.isOftenData) return undefined;

	const { config } = runtime.settings(ctx);
	const conversation = conversationOf(ctx.sessionManager);
	const prompt = latestPrompt(conversation);
	if (!(switchedOn(conversation) ?? config.enabled) || asksForFullText(prompt.whole)) return undefined;
	if (isExcluded(config.exclude, await resolvePath(path, ctx.cwd), ctx.cwd)) return undefined;

	const { pi } = runtime;
	// A hook cannot make nested calls, so the one page that it was handed is all that `read` can say.
	const read = async (_path: string, line: number) => (line === 1 ? { text: block.text } : undefined);
	const file = await loadFile(path, { cwd: ctx.cwd, isLocal: readIsLocal(pi), read });
	const page = parseReadPage(block.text, 1);
	const { text, added = page.remark } = withoutAddition(file);
	// Spans must be the ones that a ranged read and an edit will find.
	const isShifted = file.onDisk !== undefined && countLines(text) !== countLines(file.onDisk);
	if (file.partial || isShifted || countLines(text) <= config.threshold) return undefined;
	const identity = await identifyFile(path, ctx.cwd);
	const history = await eventsOfFile(conversation, identity, ctx.cwd);
	if (wasReadBefore(conversation, history, hashText(text), block.text)) return undefined;

	const outline = await outlineSource(text, dialectOf(known, text), ctx.signal);
	if (outline.doubt) {
		runtime.noteFailure(path, outline.doubt);
		return undefined;
	}
	const deliveredLines = countLines(page.text ?? "");
	const target = { path, tools: pi.getActiveTools() };
	const reply = passiveReply({ outline, target, prompt: prompt.typed, deliveredLines });
	if (!reply) return undefined;
	// pi would draw "truncated" under an outline of the whole file. Other extensions' details stay.
	const { truncation: _, ...details } = fieldsOf(event.details);
	const record = await recordReply({ pi, ctx }, "passive", identity, outline, reply);
	runtime.records.set(event.toolCallId, record);
	return {
		content: [{ type: "text", text: added?.trim() ? `${reply.text}\n\n${added.trim()}` : reply.text }, ...remarks],
		details: { ...details, ...record },
	};
}
