// History: what the extension did in the last 30 days, over all conversations. This file is the only way into the folder.
import { randomUUID } from "node:crypto";
import { type AssistantMessage, clampThinkingLevel } from "@earendil-works/pi-ai";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { hasFailed } from "@pi-lean/core/session";
import { messageOf } from "@pi-lean/core/text";
import { LEVELS, type Level } from "../levels.ts";
import { levelOfReply } from "../runtime/last-level.ts";
import type { Runtime } from "../runtime/runtime.ts";
import { readSwitchState } from "../runtime/switch-state.ts";
import { writeLog } from "../runtime/write-log.ts";
import { HISTORY_DAYS, type HistoryRecord, historyFolder } from "./records.ts";

/** pi's level where its settings name none. */
const PI_DEFAULT_LEVEL = "medium";

export interface History {
	/** Call this for each prompt, once its level is set. Nothing is recorded while the extension is not active. */
	startRun(ctx: ExtensionContext): void;
	addReply(reply: AssistantMessage, ctx: ExtensionContext): void;
	/** Call this when the user sets a level in place of the one that was chosen. */
	addOverrule(ctx: ExtensionContext): void;
}

function defaultLevelOf(pi: ExtensionAPI, { model }: ExtensionContext): Level {
	const { modelThinkingLevels, defaultThinkingLevel } = pi.getSettings();
	const configured = modelThinkingLevels?.[`${model?.provider}/${model?.id}`] ?? defaultThinkingLevel;
	const level = LEVELS.find((each) => each === configured) ?? PI_DEFAULT_LEVEL;
	return model ? clampThinkingLevel(model, level) : level;
}

export function createHistory(runtime: Runtime): History {
	const { pi } = runtime;
	let current: { run: string; runLevel: Level } | undefined;

	function write(record: HistoryRecord, ctx: ExtensionContext): void {
		try {
			writeLog(historyFolder(), HISTORY_DAYS, record);
		} catch (error) {
			runtime.warnOnce(ctx, `its history cannot be written: ${messageOf(error)}`, "history");
		}
	}

	return {
		startRun(ctx) {
			const { whyInactive } = runtime.refresh(ctx);
			current = whyInactive ? undefined : { run: randomUUID(), runLevel: pi.getThinkingLevel() };
		},
		addReply(reply, ctx) {
			const { usage } = reply;
			if (current && readSwitchState(ctx) !== "on") current = undefined;
			// A request that failed or was cancelled before it was answered is not counted.
			if (!current || (hasFailed(reply) && !usage.totalTokens)) return;
			const level = levelOfReply(reply, pi, ctx);
			const cost = { dollars: usage.cost.total, outputTokens: usage.output };
			write({ version: 1, event: "request", ...current, level, defaultLevel: defaultLevelOf(pi, ctx), ...cost }, ctx);
		},
		addOverrule(ctx) {
			// A level that is set before the first prompt overrules no decision.
			if (current) write({ version: 1, event: "overruled" }, ctx);
			current = undefined;
		},
	};
}

/** The lines of the status about the last 30 days. */
export const describeHistory = async (): Promise<string[]> => (await import("./describe.ts")).readAndDescribe();
