import type { ToolDefinition } from "@earendil-works/pi-coding-agent";
import { recordingErrors } from "@pi-lean/core/session";
import { renderCall, renderResult } from "../replies/render.ts";
import { Parameters, prepareArguments } from "../request.ts";
import type { Services } from "../state/services.ts";

export const smartReadTool = (services: Services): ToolDefinition<typeof Parameters> => ({
	name: "smart_read",
	label: "smart_read",
	description:
		"Find or read code (TS, JS, Python, Rust, Go, Java, C, C++, C#, Ruby, PHP, Kotlin and more). map: a folder's most relevant files and symbols for a query, or an overview. skeleton: a file's outline, with line spans. symbol: the exact source of the named functions, methods, classes, types or variables, and what they use. impact: every line that uses a symbol, its dependents and tests. For symbol and impact, path may be a folder.",
	promptSnippet: "Find code in a project, outline a file, or read single symbols",
	promptGuidelines: [
		"To find code or its uses, try smart_read before grep. In a long file, get just the symbols you need.",
	],
	annotations: { readOnlyHint: true, openWorldHint: false },
	parameters: Parameters,
	prepareArguments: recordingErrors(services.pi, prepareArguments),
	async execute(_id, request, signal, onUpdate, ctx) {
		const onProgress = (text: string) => onUpdate?.({ content: [{ type: "text", text }], details: undefined });
		return (await import("./smart-read.ts")).smartRead(request, { services, ctx, signal, onProgress });
	},
	renderCall,
	renderResult,
});
