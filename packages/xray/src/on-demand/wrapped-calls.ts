// A model whose tools must not change runs a loaded tool with `load_tools {call, arguments}`: a wrapped call.
import type { AssistantMessage, ToolCall } from "@earendil-works/pi-ai";
import type { ExtensionToolContext } from "@earendil-works/pi-coding-agent";
import { LOAD_TOOL } from "@pi-lean/core/session";
import { stringsIn } from "@pi-lean/core/text";
import { type Catalogue, howToLoad, withNamesAsList } from "./load.ts";

/**
 * The tool that a call of `load_tools` asks to run, or undefined if it asks to load. Some models fill in both `names`
 * and `call`, so `names` wins only if it holds something that is not loaded yet.
 */
export function toolToRun(args: unknown, { loaded }: Catalogue): string | undefined {
	const { names, call } = withNamesAsList(args);
	const isLoad = stringsIn(names).some((name) => name && !loaded.has(name));
	return typeof call === "string" && call && !isLoad ? call : undefined;
}

function argumentsIn(value: unknown): ToolCall["arguments"] | undefined {
	try {
		const parsed = typeof value === "string" ? JSON.parse(value.trim() || "{}") : (value ?? {});
		return typeof parsed === "object" && !Array.isArray(parsed) ? (parsed ?? {}) : undefined;
	} catch {
		return undefined;
	}
}

/**
 * Turns each wrapped call in a reply into a call of the tool itself. pi then runs the tool as it would any other: with
 * its own checks of the arguments, its own renderer, and under its own name for every hook. Undefined if there is none.
 */
export function withCallsUnwrapped(reply: AssistantMessage, catalogue: Catalogue): AssistantMessage | undefined {
	const content = reply.content.map((block) => {
		// Gemini signs a call, and must get that call back as it was.
		if (block.type !== "toolCall" || block.name !== LOAD_TOOL || block.thoughtSignature) return block;
		const wanted = toolToRun(block.arguments, catalogue);
		const tool = catalogue.tools.find(({ name }) => name === wanted);
		const args = tool && argumentsIn(block.arguments.arguments);
		return args ? { ...block, name: tool.name, arguments: args } : block;
	});
	return content.some((block, index) => block !== reply.content[index]) ? { ...reply, content } : undefined;
}

/** Runs a call that `withCallsUnwrapped` has left as it was, or says what is wrong with it. pi's hooks see the call. */
export async function runWrappedCall(
	name: string,
	wrappedArguments: unknown,
	{ tools, loaded }: Catalogue,
	ctx: ExtensionToolContext,
) {
	const names = tools.map((tool) => tool.name);
	if (!names.includes(name))
		throw new Error(
			`\`call\` must be one of: ${names.join(", ") || "(no tool is deferred)"}. To load a skill, use \`names\`.`,
		);
	if (!loaded.has(name)) throw new Error(howToLoad(name));
	const args = argumentsIn(wrappedArguments);
	if (!args) throw new Error(`${name} was not run: \`arguments\` must be a JSON object.`);
	const { result, isError } = await ctx.executeTool(name, args);
	return { content: result.content, details: undefined, isError };
}
