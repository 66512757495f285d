// How a loaded tool reaches the model.
import type { ExtensionContext, SessionEntry } from "@earendil-works/pi-coding-agent";
import { addsToolsInPlace, appendsChanges } from "@pi-lean/core/inventory";
import {
	bindsReasoning,
	type Conversation,
	dropsVoidReasoning,
	emptyConversation,
	isResponsesApi,
	isTaggedAsDeferred,
	isVirtual,
	LOAD_TOOL,
} from "@pi-lean/core/session";

/**
 * `declare` adds the tool to the request's tools. `describe` leaves those as they are: the model gets the tool's schema
 * as a result, and calls the tool through `load_tools`.
 */
export type LoadingMode = "declare" | "describe";

/**
 * The newest Claude models have bound reasoning: if the tools change, their earlier thinking is lost or the request is
 * refused. They get `declare` only if pi can append a tool without changing earlier text, and can have invalid thinking
 * dropped should another extension move the declaration to the front. The mode depends on the model alone, so it is the
 * same after a resume.
 */
export function loadingModeFor(model: ExtensionContext["model"]): LoadingMode {
	// A virtual model may pass a request on to any model.
	if (isVirtual(model)) return "describe";
	if (!model?.reasoning || isResponsesApi(model.api)) return "declare";
	const binds = bindsReasoning(emptyConversation(), { api: model.api, provider: model.provider, model: model.id });
	if (binds === false) return "declare";
	return addsToolsInPlace(model) && dropsVoidReasoning(model.api, model) ? "declare" : "describe";
}

/** Some models get tool changes appended. Once `load_tools` was sent to one, hiding it would change cached text. */
export function mustKeepLoader({ entries }: Conversation, model: ExtensionContext["model"]): boolean {
	const declaresLoadTool = (entry: SessionEntry) =>
		entry.type === "message" &&
		entry.message.role === "system" &&
		entry.message.toolsAdded?.some(({ name, description }) => name === LOAD_TOOL && !isTaggedAsDeferred(description));
	return appendsChanges(model).tools && entries.some(declaresLoadTool);
}

/** Whether loading a tool changes the start of the request, so that the whole request misses the prompt cache. */
export const loadingMissesCache = (model: ExtensionContext["model"]): boolean =>
	loadingModeFor(model) === "declare" && !addsToolsInPlace(model);
