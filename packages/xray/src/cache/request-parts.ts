// Splits a request, in the format of any provider's API, into the parts that a prompt cache compares.
import { getCurrentSystemMessage, getSystemMessageText } from "@earendil-works/pi-ai";
import { type AgentMessage, withoutDeferredDeclarations } from "@pi-lean/core/session";
import { fieldsOf } from "@pi-lean/core/text";

export interface RequestParts {
	tools: unknown[];
	prompt: string;
	messages: readonly unknown[];
	/** The options that providers are known to keep separate caches for. */
	settings: Record<string, unknown>;
}

const SETTINGS = [
	"prompt_cache_key",
	"tool_choice",
	"thinking",
	"reasoning",
	"reasoning_effort",
	"output_config",
	"speed",
];
/** The keys under which the APIs hold text that the model reads. */
const TEXT_KEYS = ["text", "content", "parts", "output", "toolResult", "functionResponse", "response", "summary"];

/** The text of a message, a block or a list of either. */
export function textIn(value: unknown): string {
	if (typeof value === "string") return value;
	if (typeof value !== "object" || value === null) return "";
	const inner = Array.isArray(value) ? value : TEXT_KEYS.map((key) => fieldsOf(value)[key]);
	return inner.map(textIn).filter(Boolean).join("\n");
}

const listIn = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export function toolNameIn(tool: unknown): string | undefined {
	const fields = fieldsOf(tool);
	const { name } = fieldsOf(fields.function ?? fields.toolSpec ?? fields.custom ?? fields);
	return typeof name === "string" ? name : undefined;
}

function isInstruction(message: unknown): boolean {
	const { role, type } = fieldsOf(message);
	return role === "system" || role === "developer" || type === "additional_tools";
}

/** Undefined for a payload of an unknown shape. */
export function partsOfPayload(payload: unknown): RequestParts | undefined {
	const fields = fieldsOf(payload);
	const config = fieldsOf(fields.config);
	const all = fields.messages ?? fields.input ?? fields.contents;
	if (!Array.isArray(all)) return undefined;
	// OpenAI's APIs hold the prompt, and sometimes the tools, in the first items of the conversation.
	const firstMessageAt = all.findIndex((message) => !isInstruction(message));
	const leadingCount = Math.max(0, firstMessageAt);
	const leading = all.slice(0, leadingCount);
	const toolLists = [fields, config, fields.toolConfig, ...leading].flatMap((holder) => listIn(fieldsOf(holder).tools));
	return {
		tools: toolLists.flatMap((tool) => fieldsOf(tool).functionDeclarations ?? tool),
		prompt: textIn([fields.system, fields.instructions, config.systemInstruction, leading]),
		messages: all.slice(leadingCount),
		settings: Object.fromEntries(SETTINGS.map((key) => [key, fields[key]])),
	};
}

/** For a provider that shows extensions no payload. `forcedPrompt` is the text that replaces pi's prompt, if any. */
export function partsOfTranscript(transcript: readonly AgentMessage[], forcedPrompt: string | undefined): RequestParts {
	const all = withoutDeferredDeclarations(transcript) ?? transcript;
	const system = getCurrentSystemMessage(all.filter((message) => message.role === "system"));
	return {
		tools: system?.toolsAdded ?? [],
		prompt: forcedPrompt ?? (system ? getSystemMessageText(system) : ""),
		// A message's other fields, such as its time and its usage, are not sent.
		messages: all.flatMap((message) =>
			message.role === "system"
				? []
				: { role: message.role, content: "content" in message ? message.content : textIn(message) },
		),
		settings: {},
	};
}
