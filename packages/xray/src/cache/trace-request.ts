// Keeps each request as it leaves the last extension, with what every extension did to it. Nothing is compared here,
// since most requests hit the cache.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { AgentMessage } from "@pi-lean/core/session";
import { fieldsOf } from "@pi-lean/core/text";
import { type Observer, observeExtensions, type Source } from "./pi-internals.ts";
import { partsOfPayload } from "./request-parts.ts";

export type PlacedMessage = { index: number; message?: unknown };

/** What the hook of one extension (`source`) made of the messages. `added` includes the messages that it rewrote. */
export interface MessageEdit {
	source: Source;
	hook: string;
	added: PlacedMessage[];
	/** The positions of the messages that it removed. */
	removed: number[];
}

type PromptEdit = { source: Source; before: string; after: string };

export interface Trace {
	/** The request as pi's messages, and as the body that is sent to the provider. */
	transcript?: readonly AgentMessage[];
	payload?: unknown;
	messageEdits: MessageEdit[];
	promptEdits: PromptEdit[];
}

/** Tells cheaply whether a hook has changed a message in place: the length of its text, and the number of its blocks. */
function lengthOf(message: unknown): number {
	const { content } = fieldsOf(message);
	if (!Array.isArray(content)) return typeof content === "string" ? content.length : 0;
	let length = content.length;
	for (const block of content) length += block?.text?.length ?? block?.content?.length ?? 0;
	return length;
}

/** Records the messages before a hook. The returned function gives the hook's edits, or undefined if it made none. */
function snapshotOf(messages: readonly unknown[]) {
	const before = [...messages];
	const lengths = before.map(lengthOf);
	return (after: readonly unknown[]): Pick<MessageEdit, "added" | "removed"> | undefined => {
		const isKept = (index: number, message: unknown) =>
			before[index] === message && lengths[index] === lengthOf(message);
		if (after.length === before.length && after.every((message, index) => isKept(index, message))) return undefined;
		// The map is built from `after`, which is far shorter than `before` once calls are folded. A hook may repeat a
		// message, and then only the first copy counts as kept.
		const unmatched = Map.groupBy(
			after.map((message, index) => ({ index, message })),
			({ message }) => message,
		);
		const removed: number[] = [];
		before.forEach((message, index) => {
			const copies = unmatched.get(message);
			if (copies?.length && isKept(index, message)) copies.shift();
			else removed.push(index);
		});
		return { added: [...unmatched.values()].flat().sort((a, b) => a.index - b.index), removed };
	};
}

const messagesIn = ({ messages }: Record<string, unknown>): AgentMessage[] => (Array.isArray(messages) ? messages : []);

/** Returns the function that takes the latest request's trace. */
export function traceRequests(pi: ExtensionAPI, onError: (error: unknown, ctx: ExtensionContext) => void): () => Trace {
	/** The edits of the prompt at the start of this run, which hold for each of its requests. */
	let runEdits: PromptEdit[] = [];
	let trace: Trace = { messageEdits: [], promptEdits: [] };

	const observeMessages: Observer = (event, source) => {
		const editOf = snapshotOf(messagesIn(event));
		return (after) => {
			const edit = editOf(messagesIn(after));
			if (edit) trace.messageEdits.push({ source, hook: String(event.type), ...edit });
			if (event.type === "context_with_system") trace.transcript = messagesIn(after);
		};
	};
	const observePayload: Observer = ({ payload }, source) => {
		const before = partsOfPayload(payload);
		const editOf = snapshotOf(before?.messages ?? []);
		return (event) => {
			trace.payload = event.payload;
			const after = partsOfPayload(event.payload);
			if (!before || !after) return;
			const edit = editOf(after.messages);
			if (edit) trace.messageEdits.push({ source, hook: "payload", ...edit });
			if (before.prompt !== after.prompt)
				trace.promptEdits.push({ source, before: before.prompt, after: after.prompt });
		};
	};
	const observePrompt: Observer =
		({ systemPrompt: before }, source) =>
		(event) => {
			const after = event.systemPrompt;
			if (before !== after) runEdits.push({ source, before: String(before), after: String(after) });
		};
	const observers = {
		before_agent_start: observePrompt,
		context: observeMessages,
		context_with_system: observeMessages,
		before_provider_request: observePayload,
	};
	const observeAll = (ctx: ExtensionContext) => observeExtensions(pi, observers, (error) => onError(error, ctx));

	pi.on("session_start", (_event, ctx) => observeAll(ctx));
	pi.on("agent_settled", () => {
		runEdits = [];
	});
	pi.on("turn_start", (_event, ctx) => {
		observeAll(ctx);
		trace = { messageEdits: [], promptEdits: [...runEdits] };
	});
	// If the observers cannot be installed, these two hooks still record the request as it is when it reaches xray.
	pi.on("context_with_system", ({ messages }) => {
		trace.transcript = messages;
	});
	pi.on("before_provider_request", ({ payload }) => {
		trace.payload = payload;
	});
	// pi's cache warming sends the request through the hooks again, which must not add to a trace that has been taken.
	return () => {
		const taken = trace;
		trace = { messageEdits: [], promptEdits: [] };
		return taken;
	};
}
