// Plays a recording through the real pi: a scripted model gives the recorded replies, and tools the recorded results.
import {
	type AssistantMessage,
	contentText,
	type FauxResponseFactory,
	fauxAssistantMessage,
	type ImageContent,
	type Message,
	type ToolResultMessage,
} from "@earendil-works/pi-ai";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { type PiOptions, startPi } from "../harness/index.ts";
import { createBill, PRICES } from "./bill.ts";
import { DEFAULT_TOOLS, recordedTool } from "./recorded-tools.ts";
import { callsIn } from "./recording.ts";

const WINDOW = 200_000;
const SETTINGS = { compaction: { enabled: false }, retry: { enabled: false } };

export type Totals = ReturnType<typeof createBill>["totals"];

/** `packages` are loaded beside the recorded tools. */
export async function replay(recording: Message[], { packages, agentFiles }: PiOptions = {}): Promise<Totals> {
	const left = [...recording];
	function takeWhile<M extends Message>(isWanted: (message: Message) => message is M): M[] {
		const end = left.findIndex((message) => !isWanted(message));
		return left.splice(0, end === -1 ? left.length : end).filter(isWanted);
	}
	function takePrompt(): [text: string, images: ImageContent[]] {
		const contents = takeWhile((message) => message.role === "user").map(({ content }) => content);
		const blocks = contents.flatMap((content) => (typeof content === "string" ? [] : content));
		// A reply that follows no prompt was a retry, or an extension's doing.
		const text = contents.map((content) => contentText(content)).join("\n\n") || "Continue.";
		return [text, blocks.filter((block) => block.type === "image")];
	}
	let results: ToolResultMessage[] = [];
	const resultOf = (id: string) => results.find(({ toolCallId }) => toolCallId === id);
	const bill = createBill(resultOf);
	let usage: Partial<AssistantMessage["usage"]> = {};

	const called = recording.flatMap((message) => (message.role === "assistant" ? callsIn(message) : []));
	const names = [...new Set([...DEFAULT_TOOLS, ...called.map(({ name }) => name)])];
	function recordedWorld(api: ExtensionAPI): void {
		for (const name of names) api.registerTool(recordedTool(name, resultOf));
		api.on("message_end", ({ message }) => {
			if (message.role === "assistant") return { message: { ...message, usage: { ...message.usage, ...usage } } };
			if (message.role !== "toolResult" || !contentText(message.content).startsWith("Validation failed")) return;
			// The tool took other arguments when this was recorded.
			const { content = message.content, isError = true } = resultOf(message.toolCallId) ?? {};
			return { message: { ...message, content, isError } };
		});
	}
	const pi = await startPi({
		extensions: [recordedWorld],
		packages,
		tools: [...names, "smart_read"],
		contextWindow: WINDOW,
		model: { cost: PRICES },
		agentFiles: { "settings.json": JSON.stringify(SETTINGS), ...agentFiles },
	});
	const reply: FauxResponseFactory = async ({ messages }) => {
		pi.model.appendResponses([reply]);
		const next = left.shift();
		if (next?.role !== "assistant") return fauxAssistantMessage("");
		results = takeWhile((message) => message.role === "toolResult");
		usage = bill.charge([...messages], next);
		const { content, stopReason } = next;
		// Esc ends a run without the hook that follows an ordinary end.
		if (stopReason === "aborted") void pi.session.abort();
		const goesOn = callsIn(next).length > 0 && !["aborted", "error"].includes(stopReason);
		if (goesOn && left[0]?.role === "user") await pi.session.steer(...takePrompt());
		return fauxAssistantMessage(content, { stopReason });
	};
	try {
		pi.model.setResponses([reply]);
		takeWhile((message) => message.role === "toolResult");
		while (left.length > 0) {
			const [text, images] = takePrompt();
			await pi.session.prompt(text, { images, expandPromptTemplates: false });
		}
		return bill.totals;
	} finally {
		pi.close();
	}
}
