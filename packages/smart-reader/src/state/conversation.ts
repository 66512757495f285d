// What the session's branch says about the conversation as a whole.
import { type ExtensionAPI, parseSkillBlock, type SessionEntry } from "@earendil-works/pi-coding-agent";
import { textOf } from "@pi-lean/core/files";
import { parsedAs } from "@pi-lean/core/text";
import * as z from "zod/mini";

const SWITCH = "pi-smart-reader/switch";
const Switch = z.lazy(() => z.object({ enabled: z.boolean() }));

export const switchTo = (pi: ExtensionAPI, enabled: boolean): void => pi.appendEntry(SWITCH, { enabled });

/** What `/smart-reader on` or `off` last said on this branch, if either did. */
export function switchedOn(branch: readonly SessionEntry[]): boolean | undefined {
	const entry = branch.findLast((each) => each.type === "custom" && each.customType === SWITCH);
	return entry?.type === "custom" ? parsedAs(Switch, entry.data)?.enabled : undefined;
}

/** The latest user message, and the part of it that is not the text of a skill. */
export function latestPrompt(branch: readonly SessionEntry[]): { whole: string; typed: string } {
	const entry = branch.findLast((each) => each.type === "message" && each.message.role === "user");
	const whole = entry?.type === "message" && entry.message.role === "user" ? textOf(entry.message.content) : "";
	const skill = parseSkillBlock(whole);
	return { whole, typed: skill ? (skill.userMessage ?? "") : whole };
}
