// The definition of `load_tools`. While pi has this tool active, it also keeps the deferred tools out of requests.
import type { ExtensionContext, ToolDefinition, ToolInfo } from "@earendil-works/pi-coding-agent";
import { Text } from "@earendil-works/pi-tui";
import { isTaggedAsDeferred, LOAD_TOOL, tagAsDeferred, withoutDeferredTag } from "@pi-lean/core/session";
import { fieldsOf, printable, stringsIn } from "@pi-lean/core/text";
import { describeLoader, parametersFor } from "./describe-loader.ts";
import { answerLoad, type Catalogue, withNamesAsList } from "./load.ts";
import { runWrappedCall, toolToRun } from "./wrapped-calls.ts";

/** The tools whose declarations requests leave out. `load_tools` is one of them while it has nothing to load. */
export function hiddenTools(catalogue: Catalogue): Pick<ToolInfo, "name" | "description">[] {
	const { tools, skills, mode, loaded, keepsLoader } = catalogue;
	if (tools.length + skills.length === 0 && !keepsLoader)
		return [{ name: LOAD_TOOL, description: describeLoader(catalogue) }];
	// In `describe` mode even a loaded tool stays hidden, since the model calls it through `load_tools`.
	return tools.filter(({ name }) => mode === "describe" || !loaded.has(name));
}

export function loaderTool(
	catalogueFor: (activeTools?: string[]) => Catalogue,
	onLoaded: (tools: string[], ctx: ExtensionContext) => void,
): ToolDefinition {
	const atRegistration = catalogueFor();
	return {
		name: LOAD_TOOL,
		label: LOAD_TOOL,
		description: describeLoader(atRegistration),
		parameters: parametersFor(atRegistration.mode),
		exposure: "model-only",
		annotations: { readOnlyHint: true, openWorldHint: false },
		prepareArguments: withNamesAsList,
		// pi calls this before each request, so it also covers a tool that was registered a moment ago.
		prepareLoadout({ declared }) {
			const catalogue = catalogueFor(declared.map(({ name }) => name));
			const hidden = hiddenTools(catalogue);
			const marked = hidden.map(({ name, description }) => [name, tagAsDeferred(description)]);
			const unmarked = declared
				.filter(({ description }) => isTaggedAsDeferred(description))
				.map(({ name, description }) => [name, withoutDeferredTag(description)]);
			return {
				hiddenDeclarations: hidden.map(({ name }) => name),
				descriptions: {
					[LOAD_TOOL]: describeLoader(catalogue),
					...Object.fromEntries([...unmarked, ...marked]),
				},
			};
		},
		async execute(_id, args, _signal, _onUpdate, ctx) {
			const { names, call, arguments: wrappedArguments } = fieldsOf(args);
			const catalogue = catalogueFor();
			const wrappedTool = toolToRun(args, catalogue);
			if (wrappedTool) return runWrappedCall(wrappedTool, wrappedArguments, catalogue, ctx);
			const { text, toLoad } = answerLoad(stringsIn(names), catalogue);
			const newlyLoaded = toLoad.filter((name) => !catalogue.loaded.has(name));
			if (newlyLoaded.length > 0) onLoaded(newlyLoaded, ctx);
			const notRun = call ? "\n\nNothing was run, because a call that loads only loads." : "";
			return { content: [{ type: "text", text: text + notRun }], details: undefined };
		},
		renderCall(args, theme) {
			const { names, call, arguments: wrappedArguments } = withNamesAsList(args);
			const title = typeof call === "string" && call ? call : LOAD_TOOL;
			const subject = title === LOAD_TOOL ? stringsIn(names).join(", ") : stringsIn(wrappedArguments).join("");
			const styledTitle = theme.fg("toolTitle", theme.bold(printable(title)));
			return new Text(`${styledTitle} ${theme.fg("accent", printable(subject))}`, 0, 0);
		},
	};
}
