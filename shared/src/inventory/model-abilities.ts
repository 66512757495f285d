// How a model takes a change of its prompt or tools in the middle of a conversation.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { hasCompatFlag } from "../session/index.ts";

type Model = ExtensionContext["model"];

/**
 * Whether this model still gets the old text after a section or a tool has changed. pi then appends the change to the
 * conversation, which keeps the prompt cache.
 */
export function appendsChanges(model: Model): { sections: boolean; tools: boolean } {
	const sections = hasCompatFlag(model, "supportsMidConvoSystemMessages");
	const tools = hasCompatFlag(model, "supportsMidConvoToolChanges") || hasCompatFlag(model, "supportsAdditionalTools");
	return { sections, tools: sections && tools };
}

/** Whether this model can be given another tool without losing its prompt cache. */
export function addsToolsInPlace(model: Model): boolean {
	const canAdd = hasCompatFlag(model, "supportsMidConvoToolAdditions") || hasCompatFlag(model, "supportsToolSearch");
	const { sections, tools } = appendsChanges(model);
	return tools || (sections && canAdd);
}
