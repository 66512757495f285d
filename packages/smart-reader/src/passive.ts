// Passive mode: the result of a whole `read` of a long code file becomes its outline.
import { basename } from "node:path";
import type { ExtensionContext, ToolResultEvent, ToolResultEventResult } from "@earendil-works/pi-coding-agent";
import { displayPath, identifyFile, loadFile, parseReadPage, readIsLocal, resolvePath } from "@pi-lean/core/files";
import { languageOfFile, loadLanguage, outlineCode } from "@pi-lean/core/outline";
import { countLines, hashText } from "@pi-lean/core/text";
import picomatch from "picomatch";
import { latestPrompt, switchedOn } from "./conversation.ts";
import { historyOf, wasReadBefore } from "./history.ts";
import { passiveReply } from "./passive-reply.ts";
import { asksForFullText } from "./prompt.ts";
import { recordReply } from "./record.ts";
import type { Runtime } from "./runtime.ts";

/** A glob without a slash matches a file's name in any folder, as in .gitignore. */
function isExcluded(globs: string[], absolute: string, cwd: string): boolean {
	const paths = [displayPath(absolute, cwd), absolute.replaceAll("\\", "/")];
	return globs.some((glob) =>
		(glob.includes("/") ? paths : [basename(absolute)]).some((path) => picomatch(glob, { dot: true })(path)),
	);
}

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
	const known = languageOfFile(path);
	if (!known) return undefined;

	const { config } = runtime.settings(ctx);
	const branch = ctx.sessionManager.getBranch();
	const prompt = latestPrompt(branch);
	if (!(switchedOn(branch) ?? config.enabled) || asksForFullText(prompt.whole)) return undefined;
	if (isExcluded(config.exclude, await resolvePath(path, ctx.cwd), ctx.cwd)) return undefined;

	const { pi } = runtime;
	// A hook cannot make nested calls, so the one page that it was handed is all that `read` can say.
	const read = async (_path: string, line: number) => (line === 1 ? { text: block.text } : undefined);
	const file = await loadFile(path, { cwd: ctx.cwd, isLocal: readIsLocal(pi), read });
	if (file.partial || countLines(file.text) <= config.threshold) return undefined;
	const identity = await identifyFile(path, ctx.cwd);
	const history = await historyOf(branch, identity, ctx.cwd);
	if (wasReadBefore(history, hashText(file.text), block.text)) return undefined;

	const outline = outlineCode(file.text, await loadLanguage(known));
	if (outline.doubt) {
		runtime.noteFailure(path, outline.doubt);
		return undefined;
	}
	const deliveredLines = countLines(parseReadPage(block.text, 1).text ?? "");
	const target = { path, tools: pi.getActiveTools() };
	const reply = passiveReply({ outline, target, prompt: prompt.typed, deliveredLines });
	if (!reply) return undefined;
	// pi would draw "truncated" under an outline of the whole file. Other extensions' details stay.
	const { truncation: _, ...details }: { truncation?: unknown } = Object(event.details);
	return {
		content: [{ type: "text", text: reply.text }, ...remarks],
		details: { ...details, ...recordReply(pi, "passive", identity, outline, reply) },
	};
}
