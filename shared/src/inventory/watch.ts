// Remembers the events that an inventory needs later, since pi cannot be asked about them afterwards. This is the only
// part of the inventory that runs at start-up.

import type {
	BuildSystemPromptOptions,
	ExtensionAPI,
	ExtensionCommandContext,
	ExtensionContext,
} from "@earendil-works/pi-coding-agent";
import { hasFailed } from "../session/index.ts";

declare global {
	/** The options of the last run's prompt. They are global so that they outlive a reload. */
	var piLeanLastRun: { session: string; options: BuildSystemPromptOptions } | undefined;
}

/** What has been seen of pi's events since this extension was loaded. */
export interface Watch {
	/** When this extension was loaded, in epoch milliseconds. */
	loadedAt: number;
	/** pi was reloaded, or its active tools changed. Until the next reply, the last count of tokens is out of date. */
	promptMayHaveChanged: boolean;
	/** A run has started since the latest of: this extension's loading, a move in the tree, and `noteChangedTools`. */
	hasRun: boolean;
	/** The model has replied since then. */
	hasReply: boolean;
	/** The latest snapshot from pi-mcp-adapter, unchecked. */
	adapterStatus?: unknown;
	/** The outcome of connecting to each built-in MCP server, by namespace. */
	connections: Map<string, "connected" | "failed" | "needs-auth">;
}

/** What a command needs in order to look at the running pi. */
export interface Host {
	pi: ExtensionAPI;
	ctx: ExtensionCommandContext;
	watch: Watch;
}

export function watchPi(pi: ExtensionAPI): Watch {
	const watch: Watch = {
		loadedAt: Date.now(),
		promptMayHaveChanged: false,
		hasRun: false,
		hasReply: false,
		connections: new Map(),
	};
	function followConnections(): undefined {
		for (const { namespace, ready } of pi.getPendingNamespaces()) {
			ready.then(
				() => watch.connections.set(namespace.name, "connected"),
				// The message may quote a URL or a header, so only its kind is kept.
				(error) => watch.connections.set(namespace.name, /sign-in/.test(String(error)) ? "needs-auth" : "failed"),
			);
		}
	}
	pi.events.on("pi-mcp-adapter/status/v1", (snapshot) => {
		watch.adapterStatus = snapshot;
	});
	pi.on("session_start", ({ reason }) => {
		watch.promptMayHaveChanged = reason === "reload";
	});
	// The servers begin to connect during session_start, and this is the first event after it.
	pi.on("resources_discover", followConnections);
	pi.on("before_agent_start", (event, ctx) => {
		// Later handlers change this same object, so it will also hold a prompt that one of them forces.
		globalThis.piLeanLastRun = { session: ctx.sessionManager.getSessionId(), options: event.systemPromptOptions };
		followConnections();
	});
	pi.on("session_tree", () => {
		// A reply has counted the changed prompt, and that must not be forgotten when `hasReply` is reset.
		if (watch.hasReply) watch.promptMayHaveChanged = false;
		Object.assign(watch, { hasRun: false, hasReply: false });
	});
	pi.on("message_end", ({ message }) => {
		watch.hasRun ||= message.role === "user" || message.role === "assistant";
		watch.hasReply ||= message.role === "assistant" && !hasFailed(message);
	});
	return watch;
}

/** Call this after changing the active tools, so that xray estimates the prompt anew. */
export function noteChangedTools(watch: Watch): void {
	Object.assign(watch, { promptMayHaveChanged: true, hasRun: false, hasReply: false });
}

/** The text that an extension put in place of the whole prompt in the last run. The session does not record it. */
export function forcedPrompt(ctx: ExtensionContext): string | undefined {
	const run = globalThis.piLeanLastRun;
	return run?.session === ctx.sessionManager.getSessionId() ? run.options.forceSystemPrompt : undefined;
}
