import type { ToolDefinition } from "@earendil-works/pi-coding-agent";
import { recordingErrors } from "@pi-lean/core/session";
import { renderCall, renderResult } from "../replies/render.ts";
import { Parameters, prepareArguments } from "../request.ts";
import type { Runtime } from "../state/runtime.ts";

export const smartReadTool = (runtime: Runtime): ToolDefinition<typeof Parameters> => ({
	name: "smart_read",
	label: "smart_read",
	description:
		"Read part of a code file (TS, JS, Python, Rust, Go, Java, C, C++, C#, Ruby, PHP, Kotlin, Bash). skeleton: its outline, with line spans. symbol: the exact source of the named functions, methods, classes, types or variables, and what they use. impact: what depends on a symbol, across the project.",
	promptSnippet: "Outline a code file, or read single symbols from it",
	promptGuidelines: ["In a long code file, get just the symbols you need with smart_read."],
	annotations: { readOnlyHint: true, openWorldHint: false },
	parameters: Parameters,
	prepareArguments: recordingErrors(runtime.pi, prepareArguments),
	execute: async (_id, request, signal, _onUpdate, ctx) =>
		(await import("./smart-read.ts")).smartRead(request, ctx, runtime, signal),
	renderCall,
	renderResult,
});
