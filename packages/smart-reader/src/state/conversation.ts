// What the session's branch says about the conversation as a whole.
import { type ExtensionAPI, parseSkillBlock } from "@earendil-works/pi-coding-agent";
import { type Conversation, entryType } from "@pi-lean/core/session";
import { textOf } from "@pi-lean/core/text";
import * as z from "zod/mini";
import { PAUSE_ENTRY } from "./config.ts";

/** What `/smart-reader on` and `off` leave in the session. */
export const switches = entryType("pi-smart-reader/switch", () => z.object({ enabled: z.boolean() }));

/** What `/smart-reader on` or `off` last said on this branch, if either did. */
export const switchedOn = (conversation: Conversation): boolean | undefined =>
	switches.allIn(conversation).at(-1)?.data.enabled;

const pauses = entryType(PAUSE_ENTRY, () => z.object({ version: z.literal(1), isPaused: z.boolean() }));

/** `/smart-reader unfold` pauses early folding, and `fold` and `on` end the pause. */
export const isEarlyFoldingPaused = (conversation: Conversation): boolean =>
	pauses.allIn(conversation).at(-1)?.data.isPaused ?? false;

export function setEarlyFoldingPaused(pi: ExtensionAPI, conversation: Conversation, isPaused: boolean): void {
	if (isPaused !== isEarlyFoldingPaused(conversation)) pauses.append(pi, { version: 1, isPaused });
}

/** The latest user message, and the part of it that is not the text of a skill. */
export function latestPrompt(conversation: Conversation): { whole: string; typed: string } {
	const whole = textOf(conversation.latestPrompt?.content ?? "");
	const skill = parseSkillBlock(whole);
	return { whole, typed: skill ? (skill.userMessage ?? "") : whole };
}
