// Turns pi's events into lines of the log. Nothing here may throw into pi.

import { contentText } from "@earendil-works/pi-ai";
import type { ExtensionAPI, ExtensionCommandContext, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { appendJsonLines } from "@pi-lean/core/disk";
import { savings, thinking } from "@pi-lean/core/events";
import type { Watch } from "@pi-lean/core/inventory";
import { argumentErrors, conversationOf } from "@pi-lean/core/session";
import { messageOf } from "@pi-lean/core/text";
import { trackFailures } from "@pi-lean/core/ui";
import { isLeanCommand, type LogRecord, logPath } from "../log/record.ts";
import { listAvailable, takeNewlyAvailable } from "./list-available.ts";
import { ownersIn } from "./owners.ts";
import { onCommand } from "./pi-internals.ts";
import { trackTemplates } from "./track-templates.ts";
import { usesInCall, usesInPrompt } from "./uses.ts";

export const COMMAND = "tool-stats";

declare global {
	/**
	 * How many uses could not be written, and why, by the log's path. It is global so that it outlives a reload, and it
	 * cannot go on the disk that just failed.
	 */
	var piToolStatsLossesV1: Map<string, { count: number; cause: string }> | undefined;
}

export const unrecordedUsesOf = (path: string) => globalThis.piToolStatsLossesV1?.get(path);

type Unstamped<Record> = Record extends unknown ? Omit<Record, "ts"> : never;
type NewRecords = Unstamped<LogRecord>[];

/** Negative savings for the re-reads and recalls from the entry `firstEntry` on, to correct savings already logged. */
async function takenBackSince(firstEntry: number, { sessionManager }: ExtensionContext): Promise<NewRecords> {
	const { takenBack } = (await import("@pi-lean/core/cost/ledger")).savedIn(sessionManager);
	return takenBack
		.filter(({ at }) => at >= firstEntry)
		.map(({ action, tokens, ...source }) => ({
			kind: "saving",
			name: action,
			ext: source.package,
			tokens: -Math.round(tokens),
			takenBack: true,
		}));
}

/** `onAnyCommand` gets the context of each command that runs. */
export function startRecording(
	pi: ExtensionAPI,
	watch: Watch,
	onAnyCommand: (ctx: ExtensionCommandContext) => void,
): void {
	const owners = ownersIn(pi, watch);
	const templates = trackTemplates(pi);
	const useOfTemplate = (name: string): NewRecords[number] => ({ kind: "template", name, ext: owners.ofCommand(name) });
	const runningCalls = new Map<string, { name: string; args: unknown }>();
	/** pi-smart-reader turns a read into an outline as the call ends, so a read is recorded only at `message_end`. */
	const readsToRecord = new Map<string, () => Promise<void>>();
	/** The tools, skills and commands that an `offer` line has already logged as available in this session. */
	const loggedAsAvailable = new Set<string>();
	let replyTime = 0;
	/** How many entries the session had when this run began. */
	let runStartsAt = 0;
	let sessionContext: ExtensionContext | undefined;
	let stopListening: (() => void) | undefined;

	const failures = trackFailures("tool-stats");
	function noteUnrecorded(ctx: ExtensionContext, count: number, error: unknown): void {
		failures.report({ name: "recording", ifItFails: "/tool-stats counts the uses that were lost." }, ctx, error);
		const earlier = unrecordedUsesOf(logPath())?.count ?? 0;
		globalThis.piToolStatsLossesV1 ??= new Map();
		globalThis.piToolStatsLossesV1.set(logPath(), { count: earlier + count, cause: messageOf(error) });
	}
	function write(ctx: ExtensionContext, found: NewRecords): void {
		if (found.length === 0) return;
		const ts = new Date().toISOString();
		const session = ctx.sessionManager.getSessionId();
		const records = found.map((each) => ({ ts, ...each, session }));
		try {
			// If the log was empty, the user may have just deleted it. What is available must then be recorded again.
			const sizeBefore = appendJsonLines(logPath(), records);
			if (sizeBefore === 0 && found[0]?.kind !== "offer") loggedAsAvailable.clear();
		} catch (error) {
			loggedAsAvailable.clear();
			noteUnrecorded(ctx, found.filter(({ kind }) => kind !== "offer").length, error);
		}
	}
	async function record(ctx: ExtensionContext, find: () => NewRecords | Promise<NewRecords>) {
		try {
			const found = find();
			// Records that are ready are written without an `await`, because a command such as /new makes `ctx` unusable
			// straight afterwards.
			write(ctx, Array.isArray(found) ? found : await found);
		} catch (error) {
			noteUnrecorded(ctx, 1, error);
		}
	}
	const recordAvailability = (_event: unknown, ctx: ExtensionContext) =>
		record(ctx, () => {
			owners.forget();
			const canRecordCommands = stopListening !== undefined;
			const newlyAvailable = takeNewlyAvailable(listAvailable(pi, watch, canRecordCommands), loggedAsAvailable);
			return newlyAvailable ? [{ kind: "offer", name: "conversation", offered: newlyAvailable }] : [];
		});

	pi.on("session_start", (_event, ctx) => {
		loggedAsAvailable.clear();
		sessionContext = ctx;
		stopListening = onCommand(ctx, (name, commandContext) => {
			onAnyCommand(commandContext);
			void record(ctx, () => {
				const ext = owners.ofCommand(name);
				return name === COMMAND || isLeanCommand(name, ext) ? [] : [{ kind: "ext-cmd", name, ext }];
			});
		});
	});
	pi.on("session_shutdown", () => {
		sessionContext = undefined;
		stopListening?.();
	});
	const recordReported = (line: NewRecords[number]) => sessionContext && record(sessionContext, () => [line]);
	savings.on(pi.events, ({ package: ext, action: name, tokensBefore, tokensAfter }) =>
		recordReported({ kind: "saving", name, ext, tokens: Math.round(tokensBefore - tokensAfter) }),
	);
	thinking.on(pi.events, ({ level: name, classifier, latencyMs }) =>
		recordReported({ kind: "thinking", name, classifier, ms: Math.round(latencyMs) }),
	);
	pi.on("agent_start", (event, ctx) => {
		runStartsAt = ctx.sessionManager.getEntries().length;
		return recordAvailability(event, ctx);
	});
	pi.on("agent_end", async (event, ctx) => {
		// MCP tools can arrive during the run.
		await recordAvailability(event, ctx);
		await record(ctx, () => templates.takeSentByExtensions().map(useOfTemplate));
		await record(ctx, () => takenBackSince(runStartsAt, ctx));
	});

	pi.on("input", (event, ctx) => record(ctx, () => templates.onInput(event).map(useOfTemplate)));
	pi.on("message_end", async ({ message }, ctx) => {
		if (message.role === "assistant") replyTime = message.timestamp;
		if (message.role === "toolResult") {
			await readsToRecord.get(message.toolCallId)?.();
			readsToRecord.delete(message.toolCallId);
		}
		if (message.role !== "user") return;
		templates.onUserMessage(contentText(message.content));
		await record(ctx, () => usesInPrompt(message, owners));
	});
	pi.on("tool_execution_start", ({ toolCallId, toolName, args }) => {
		runningCalls.set(toolCallId, { name: toolName, args });
	});
	pi.on("tool_execution_end", (event, ctx) => {
		const { toolCallId: id, toolName: name, parentToolCallId, result, isError, durationMs } = event;
		const recordCall = () =>
			record(ctx, () => {
				const parent = parentToolCallId === undefined ? undefined : (runningCalls.get(parentToolCallId)?.name ?? "");
				const call = { id, name, args: runningCalls.get(id)?.args, parent, replyTime, isError, ms: durationMs };
				runningCalls.delete(id);
				const ended = { content: result?.content ?? [], details: result?.details, didRun: durationMs !== undefined };
				const rejections = isError ? argumentErrors.allIn(conversationOf(ctx.sessionManager)) : [];
				const errors = rejections.map(({ data }) => data.error);
				return usesInCall({ ...call, ...ended, argumentErrors: errors }, owners, ctx.cwd);
			});
		const mayBecomeOutline = name === "read" && parentToolCallId === undefined;
		if (!mayBecomeOutline) return recordCall();
		readsToRecord.set(id, recordCall);
		return undefined;
	});
}
