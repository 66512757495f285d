// Folding old calls, and recalling them. docs/folding.md describes both, and shared/src/session/folds.ts defines
// "record", "block" and "entry". The code is imported on first use, so that pi's start-up does not pay for it.

import type { ExtensionCommandContext } from "@earendil-works/pi-coding-agent";
import { callMarks, comingFold, foldedRequest, nextPromptSize } from "@pi-lean/core/events";
import { conversationOf, foldsIn, recallInRead } from "@pi-lean/core/session";
import type { Feature } from "@pi-lean/core/ui";
import { PAUSE_ENTRY } from "../state/config.ts";
import { keepDetails } from "../state/keep-details.ts";
import type { Services } from "../state/services.ts";
import { resendingQueuedInput } from "./compaction/hold-messages.ts";
import { smartRecallTool } from "./recall/tool.ts";
import { COMPACTING, FOLDING, type History } from "./state.ts";

const WATCHING: Feature = { name: "noting changed files", ifItFails: "A fold's list of files may lack some." };

const folding = () => import("./request/fold-request.ts");
const compacting = () => import("./compaction/compact.ts");
const commands = () => import("./commands.ts");

function foldRequests(history: History): void {
	const { pi } = history;
	const { passively } = history.failures;
	pi.on("context_with_system", async ({ messages }, ctx) => {
		const lastFoldChange = () => foldsIn(conversationOf(ctx.sessionManager)).lastChange?.position;
		const folded = await passively(FOLDING, ctx, async () => {
			const before = lastFoldChange();
			const result = (await folding()).foldRequest(messages, ctx, history);
			return { result, hasChanged: lastFoldChange() !== before };
		});
		if (folded?.hasChanged)
			await passively(COMPACTING, ctx, async () =>
				(await import("./compaction/inside-run.ts")).compactAfterThisTurn(ctx, history),
			);
		return folded?.result;
	});
	pi.on("before_provider_request", ({ payload }, ctx) =>
		passively(FOLDING, ctx, async () => (await import("./request/on-wire.ts")).preparePayload(payload, ctx, history)),
	);
	pi.on("agent_end", ({ messages }, ctx) => {
		if (!messages.some((message) => message.role === "assistant" && message.stopReason === "error")) return undefined;
		return passively(FOLDING, ctx, async () =>
			(await import("./request/learn-from-refusal.ts")).learnFromRefusal(pi, ctx),
		);
	});
	pi.on("session_shutdown", (_event, ctx) =>
		passively(FOLDING, ctx, async () => {
			const mayBePaused = conversationOf(ctx.sessionManager).stored.has(PAUSE_ENTRY);
			if (mayBePaused) (await import("./request/unfold.ts")).removeReasoningIfUnfolded(ctx);
		}),
	);
	pi.on("agent_settled", (_event, ctx) =>
		passively(COMPACTING, ctx, () =>
			resendingQueuedInput(pi, async () => (await compacting()).compactIfDue(ctx, history)),
		),
	);
	pi.on("session_before_compact", (event, ctx) =>
		passively(COMPACTING, ctx, async () => (await compacting()).prepareCompaction(event, ctx, history)),
	);
}

function offerRecall(history: History): void {
	const { pi } = history;
	pi.registerTool(smartRecallTool(history));
	pi.on("tool_result", async ({ toolName, input, isError }, ctx) => {
		const wantedRecall = isError && recallInRead(toolName, input.path);
		return wantedRecall ? (await import("./recall/by-read.ts")).recallByRead(wantedRecall, pi, ctx) : undefined;
	});
}

function watchCalls({ pi, failures: { passively } }: History): void {
	const addToDetails = keepDetails(pi);
	const whenCallEnds = new Map<string, (() => void) | undefined>();
	pi.on("tool_call", (event, ctx) =>
		passively(WATCHING, ctx, async () => {
			const write =
				event.toolName === "write" &&
				(await (await import("./calls/write-record.ts")).describeWrite(event, ctx.cwd, pi));
			if (write) addToDetails(event.toolCallId, write);
			whenCallEnds.set(event.toolCallId, (await import("./calls/seen-changes.ts")).watchFiles(event, ctx, pi));
			return undefined;
		}),
	);
	pi.on("tool_execution_end", ({ toolCallId }, ctx) =>
		passively(WATCHING, ctx, () => {
			whenCallEnds.get(toolCallId)?.();
			whenCallEnds.delete(toolCallId);
		}),
	);
}

function answerOtherPackages(history: History): void {
	const { pi } = history;
	const { passively } = history.failures;
	foldedRequest.answer(pi.events, ({ ctx }) =>
		passively(FOLDING, ctx, async () => (await folding()).describeRequest(ctx)),
	);
	comingFold.answer(pi.events, ({ ctx }) =>
		passively(FOLDING, ctx, async () => (await folding()).isFoldDue(ctx, history)),
	);
	nextPromptSize.answer(pi.events, ({ ctx }) =>
		passively(FOLDING, ctx, async () => (await folding()).sizeAtNextPrompt(ctx, history)),
	);
	callMarks.answer(pi.events, async ({ ctx, marks }) => (await import("./calls/marks.ts")).markCalls(pi, ctx, marks));
}

/** Returns the feature's part of `/smart-reader`. Each function returns what to tell the user, or throws. */
export function registerHistory(services: Services) {
	const history: History = { ...services, isCompacting: false, hasWarnedOfNoRecall: false };
	offerRecall(history);
	foldRequests(history);
	watchCalls(history);
	answerOtherPackages(history);
	return {
		fold: async (ctx: ExtensionCommandContext) => (await commands()).foldNow(ctx, history),
		unfold: async (ctx: ExtensionCommandContext) => (await commands()).unfold(ctx, history),
		showFolds: async (ctx: ExtensionCommandContext) => (await commands()).showFolds(ctx),
		whatIf: async (ctx: ExtensionCommandContext, words: string) =>
			(await import("./what-if/in-pi.ts")).whatIfInPi(ctx, words, history),
		subAgents: async (ctx: ExtensionCommandContext, word: string) =>
			(await import("./others/sub-agents.ts")).switchSubAgents(history.pi, ctx, word),
		summarise: async (ctx: ExtensionCommandContext) =>
			(await import("./describe-folds.ts")).summariseFolding(ctx, history),
		describeStatus: async (ctx: ExtensionCommandContext) =>
			(await import("./describe-folds.ts")).describeFolding(ctx, history),
	};
}

export type HistoryCommands = ReturnType<typeof registerHistory>;
