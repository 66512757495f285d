// One recorded conversation, put through pi-auto-thinking's own rules with the built-in classifier and default bounds.
// Every change of level is taken to be free, so each rule fires wherever it could.
import type { SessionEntry } from "@earendil-works/pi-coding-agent";
import { addEntry, emptyConversation } from "@pi-lean/core/session";
import { textOf } from "@pi-lean/core/text";
import { chooseLevel } from "../../../../packages/auto-thinking/src/deciding/choose-level.ts";
import { findFloor } from "../../../../packages/auto-thinking/src/deciding/find-floor.ts";
import { findStuck } from "../../../../packages/auto-thinking/src/deciding/find-stuck.ts";
import { type Level, levelAbove, type Rating } from "../../../../packages/auto-thinking/src/levels.ts";
import { rateLocally, withoutSkillTags } from "../../../../packages/auto-thinking/src/rating/rate-locally.ts";

const ALLOWED: Level[] = ["low", "medium", "high", "xhigh"];

export const RULES = ["approval", "asked", "unsolved", "stuck"] as const;

/** Where a rule applied. */
export interface Place {
	rule: (typeof RULES)[number];
	entryId: string;
	/** The level that the rule led to, and the one that there would have been without it. */
	level: Level;
	without: Level;
	text: string;
}

/** A prompt and the replies up to the next one. */
export interface Run {
	rating: Rating;
	approved?: Rating;
	replies: number;
	outputTokens: number;
}

export function followRules(branch: SessionEntry[]): { places: Place[]; runs: Run[] } {
	const conversation = emptyConversation();
	const places: Place[] = [];
	const runs: Run[] = [];
	let level: Level = "medium";
	let steppedAt = 0;

	function onPrompt(prompt: string, entryId: string): void {
		const { rating, approved, signal } = rateLocally(prompt, conversation);
		const floor = findFloor(signal, conversation.replies.length > 0 ? level : undefined);
		const situation = { current: level, allowed: ALLOWED, isChangeCostly: false, sharesRequest: false, earlier: [] };
		const rule = floor?.reason ?? (approved && "approval");
		// The built-in classifier obeys a request for thought too, so that rule is compared with the level before it.
		const without = rule === "asked" ? level : chooseLevel({ rating }, situation).level;
		({ level } = chooseLevel({ rating, approved, floor }, situation));
		const reply = textOf(conversation.replies.at(-1)?.message.content ?? []);
		const text = approved ? `${prompt.slice(0, 80)} ← …${reply.slice(-240)}` : prompt;
		if (rule) places.push({ rule, entryId, level, without, text });
		runs.push({ rating, approved, replies: 0, outputTokens: 0 });
	}

	function beforeReply(entryId: string): void {
		const stuck = findStuck(conversation, steppedAt);
		if (!stuck) return;
		const without = level;
		level = levelAbove(level, ALLOWED) ?? level;
		steppedAt = conversation.entries.length;
		places.push({ rule: "stuck", entryId, level, without, text: `${stuck.failures} failures: ${stuck.attempt}` });
	}

	for (const entry of branch) {
		const message = entry.type === "message" ? entry.message : undefined;
		if (message?.role === "user") onPrompt(withoutSkillTags(textOf(message.content)), entry.id);
		const run = runs.at(-1);
		if (message?.role === "assistant" && run) {
			beforeReply(entry.id);
			run.replies++;
			run.outputTokens += message.usage?.output ?? 0;
		}
		addEntry(conversation, entry);
	}
	return { places, runs };
}
