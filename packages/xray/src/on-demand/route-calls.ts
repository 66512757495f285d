// What becomes of the model's calls while tools are deferred.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { type Catalogue, howToLoad } from "./load.ts";
import { withCallsUnwrapped } from "./wrapped-calls.ts";

const loadedTooLate = (name: string): string =>
	`${name} was not run, because you called it in the reply that loaded it. It is loaded now, so call it again.`;

function inactiveTools(pi: ExtensionAPI): string[] {
	const active = new Set(pi.getActiveTools());
	return pi.getAllTools().flatMap(({ name }) => (active.has(name) ? [] : name));
}

/** `currentCatalogue` returns undefined while nothing is deferred. */
export function routeCalls(
	pi: ExtensionAPI,
	currentCatalogue: () => Catalogue | undefined,
	stopDeferring: (tools: string[], ctx: ExtensionContext) => void,
): void {
	/** The tools that the model could not call yet when it wrote its last reply. */
	let unloaded = new Set<string>();
	/** The tools that were registered but inactive before that reply's calls ran. */
	let inactiveBeforeCalls = new Set<string>();

	pi.on("message_end", ({ message }, ctx) => {
		if (message.role === "assistant") {
			const catalogue = currentCatalogue();
			unloaded = new Set(catalogue?.tools.flatMap(({ name }) => (catalogue.loaded.has(name) ? [] : name)));
			inactiveBeforeCalls = new Set(catalogue ? inactiveTools(pi) : []);
			const unwrapped = catalogue?.mode === "describe" && withCallsUnwrapped(message, catalogue);
			return unwrapped ? { message: unwrapped } : undefined;
		}
		if (message.role !== "toolResult") return undefined;
		// An extension with its own loader may have just activated tools and told the model so, so they must be declared.
		const activated =
			currentCatalogue()?.tools.flatMap(({ name }) => (inactiveBeforeCalls.has(name) ? name : [])) ?? [];
		if (activated.length > 0) stopDeferring(activated, ctx);
		// pi rejects an unloaded tool's guessed arguments before `tool_call` can block the call. That error is replaced
		// here by the instruction to load the tool.
		if (!unloaded.has(message.toolName)) return undefined;
		const explain = currentCatalogue()?.loaded.has(message.toolName) ? loadedTooLate : howToLoad;
		return { message: { ...message, content: [{ type: "text", text: explain(message.toolName) }] } };
	});
	// Only the model's own calls are blocked. A script or another tool needs no declaration to call a tool.
	pi.on("tool_call", ({ toolName, parentToolCallId }) =>
		parentToolCallId === undefined && unloaded.has(toolName) ? { block: true, reason: howToLoad(toolName) } : undefined,
	);
}
