// Tools with pi's own declarations that do nothing but return what was recorded.
import { contentText, type ToolResultMessage } from "@earendil-works/pi-ai";
import * as pi from "@earendil-works/pi-coding-agent";
import { Type } from "typebox";

export const DEFAULT_TOOLS = ["read", "bash", "edit", "write"];

type Declaration = Pick<
	pi.ToolDefinition,
	"name" | "description" | "parameters" | "promptSnippet" | "promptGuidelines" | "prepareArguments"
>;

const OWN: Declaration[] = [
	pi.createReadToolDefinition("."),
	pi.createBashToolDefinition("."),
	pi.createEditToolDefinition("."),
	pi.createWriteToolDefinition("."),
	pi.createGrepToolDefinition("."),
	pi.createFindToolDefinition("."),
	pi.createLsToolDefinition("."),
];

export function recordedTool(
	name: string,
	resultOf: (callId: string) => ToolResultMessage | undefined,
): pi.ToolDefinition {
	const plain: Declaration = { name, description: name, parameters: Type.Object({}) };
	const { description, parameters, promptSnippet, promptGuidelines, prepareArguments } =
		OWN.find((tool) => tool.name === name) ?? plain;
	return {
		...{ name, label: name, description, parameters, promptSnippet, promptGuidelines, prepareArguments },
		async execute(callId) {
			const result = resultOf(callId);
			if (!result || result.isError) throw new Error(result ? contentText(result.content) : "No result was recorded");
			return { content: result.content, details: undefined };
		},
	};
}
