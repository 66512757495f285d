// A request as the blocks that a provider counts and caches.
import {
	type Api,
	getCurrentSystemMessage,
	getSystemMessageText,
	type Message,
	type Model,
	type SimpleStreamOptions,
	type TranscriptContext,
} from "@earendil-works/pi-ai";
import { streamSimple } from "@earendil-works/pi-ai/compat";
import { MAX_MARKERS } from "@pi-lean/core/cost";
import { type CacheBlock, IMAGE, reasoningIn, type Sizes } from "@pi-lean/core/cost/simulation";
import { fieldsOf } from "@pi-lean/core/text";

export interface RequestBlocks {
	standing: CacheBlock[];
	messages: CacheBlock[];
}

export function blocksOfRequest(request: Message[], sizes: Sizes): RequestBlocks {
	const system = getCurrentSystemMessage(request);
	const standing = [JSON.stringify(system?.toolsAdded ?? []), system ? getSystemMessageText(system) : ""];
	return { standing: standing.map(sizes.blockOf), messages: request.flatMap(sizes.blocksOf) };
}

const listIn = (value: unknown): Record<string, unknown>[] =>
	Array.isArray(value) ? value.map(fieldsOf) : [{ type: "text", text: value ?? "" }];

function textOfWireBlock(block: Record<string, unknown>): string {
	if (block.type === "tool_use") return JSON.stringify(block.input);
	if (block.type === "tool_result") return listIn(block.content).map(textOfWireBlock).join("\n");
	return block.type === "image" ? IMAGE : String(block.text ?? "");
}

/** The payload that pi would send to Anthropic, after every extension's hook. The request never leaves the process. */
export async function anthropicPayload(
	model: Model<Api>,
	context: TranscriptContext,
	options: SimpleStreamOptions | undefined,
) {
	let payload: unknown;
	async function onPayload(built: unknown): Promise<never> {
		payload = (await options?.onPayload?.(built, model)) ?? built;
		throw new Error("Only the payload was wanted");
	}
	const { reasoning } = options ?? {};
	const { errorMessage } = await streamSimple(model, context, { apiKey: "unused", reasoning, onPayload }).result();
	if (!payload) throw new Error(`pi built no request for Anthropic: ${errorMessage}`);
	return fieldsOf(payload);
}

/** Like `blocksOfRequest`, but from the provider's payload, since only the payload shows the cache markers. */
export async function markedBlocksOfRequest(
	model: Model<Api>,
	context: TranscriptContext,
	options: SimpleStreamOptions | undefined,
	sizes: Sizes,
): Promise<RequestBlocks> {
	const { tools, system, messages } = await anthropicPayload(model, context, options);
	const hasMarker = (block: Record<string, unknown>) => block.cache_control !== undefined;
	const inMessages = listIn(messages).flatMap(({ content }) => listIn(content));
	if ([...listIn(tools), ...listIn(system), ...inMessages].filter(hasMarker).length > MAX_MARKERS)
		throw new Error(`a request has more than ${MAX_MARKERS} cache markers`);
	const standing = blocksOfRequest(
		context.messages.filter(({ role }) => role === "system"),
		sizes,
	).standing;
	return {
		standing: standing.map((block, index) => ({
			...block,
			isMarked: listIn(index === 0 ? tools : system).some(hasMarker),
		})),
		messages: inMessages.map((block) =>
			block.type === "thinking"
				? reasoningIn(String(block.signature))
				: { ...sizes.blockOf(textOfWireBlock(block)), isMarked: hasMarker(block) },
		),
	};
}
