// Two packages that both rewrite the history undo each other's work, and a provider that keeps its own copy of the
// history ignores a shortened one. Beside either, nothing is folded unless the user asks for it.
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { extensionCommands } from "@pi-lean/core/inventory";
import { type Conversation, conversationOf, perConversation } from "@pi-lean/core/session";
import { tell } from "@pi-lean/core/ui";
import { countShortenedByOthers } from "../calls/shown-calls.ts";

/**
 * These packages are recognised by name, since they change requests from the first one on, by numbering the messages,
 * long before they shorten enough calls to be noticed.
 */
const KNOWN_REWRITERS = /(?<![\w-])(?:pi-dcp|billion-context|pi-context-prune)[\w-]*/;
const API_WITH_OWN_HISTORY = "claude-bridge";
/** The address of a model that is reached through billion-context's proxy. */
const REWRITING_PROXY = "/bili/";
/** A redactor may blank a result or two. An extension that shortens this many calls is managing the history. */
const MIN_SHORTENED_CALLS = 5;

function installedRewriter(pi: ExtensionAPI): string | undefined {
	const names = extensionCommands(pi).map(({ sourceInfo }) => KNOWN_REWRITERS.exec(sourceInfo.path)?.[0]);
	return names.find(Boolean);
}

/** Why folding must not run, worded to follow "because". Undefined if folding can go ahead. */
export function reasonToStandDown(pi: ExtensionAPI, { model, sessionManager }: ExtensionContext): string | undefined {
	if (model?.api === API_WITH_OWN_HISTORY) return `${model.provider} keeps a history of its own`;
	if (model?.baseUrl?.includes(REWRITING_PROXY)) return "billion-context's proxy also rewrites the history";
	const isRewritten = countShortenedByOthers(conversationOf(sessionManager)) >= MIN_SHORTENED_CALLS;
	const rewriter = installedRewriter(pi) ?? (isRewritten ? "another extension" : undefined);
	return rewriter && `${rewriter} also rewrites the history`;
}

const reasonsTold = perConversation(() => new Set<string>());

export function tellOnce(ctx: ExtensionContext, conversation: Conversation, reason: string): void {
	if (reasonsTold(conversation).has(reason)) return;
	reasonsTold(conversation).add(reason);
	tell(ctx, `smart-reader: old calls are not folded, because ${reason}. Outlines still work.`);
}
