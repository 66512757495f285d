// What counts as a use. The live recorder and the import of old sessions both use this file, and so agree on ids.

import { hash } from "node:crypto";
import { contentText, type ToolResultMessage, type UserMessage } from "@earendil-works/pi-ai";
import { parseSkillBlock } from "@earendil-works/pi-coding-agent";
import { CHARS_PER_TOKEN, IMAGE_TOKENS } from "@pi-lean/core/cost";
import { isOldArgumentError } from "@pi-lean/core/session";
import { fieldsOf } from "@pi-lean/core/text";
import type { Outcome, Use } from "../log/record.ts";
import { filesOpenedBy } from "./opened-files.ts";
import type { Owners } from "./owners.ts";

/** These tools load files by calling `read`. Those nested calls do not count as uses of `read`. */
const PI_LEAN_READERS = ["smart_read", "bulk_read"];
/** An unknown tool's name is whatever the model wrote. */
const MAX_NAME_CHARS = 200;

/** A use that has not yet been given its time and session. */
export type UnstampedUse = Omit<Use, "ts" | "session">;

export interface EndedCall {
	id: string;
	name: string;
	args: unknown;
	/** The name of the tool that made this call. */
	parent?: string;
	/** When the model's reply with the call began. Providers reuse call ids, but not within a reply. */
	replyTime: number;
	content: ToolResultMessage["content"];
	details?: unknown;
	isError: boolean;
	didRun: boolean;
	/** The errors with which our tools have rejected arguments in this conversation. */
	argumentErrors?: readonly string[];
	ms?: number;
}

export const eventId = (...parts: unknown[]): string => hash("sha256", parts.join("\n"), "base64url").slice(0, 16);

function outcomeOf({ name, isError, didRun, content, argumentErrors }: EndedCall): Outcome {
	if (!isError) return "ok";
	const text = contentText(content);
	if (didRun || text === "Operation aborted") return "error";
	const isInvalid = /^(Validation failed|Tool .* not found)/.test(text);
	return isInvalid || argumentErrors?.includes(text) || isOldArgumentError(name, text) ? "invalid" : "blocked";
}

function tokensIn(content: EndedCall["content"]): number {
	const bytes = content.reduce(
		(all, block) => all + (block.type === "text" ? Buffer.byteLength(block.text) : IMAGE_TOKENS * CHARS_PER_TOKEN),
		0,
	);
	return Math.ceil(bytes / CHARS_PER_TOKEN);
}

/** The tool's use, and that of each skill that the call opened. `cwd` is where the call's paths start. */
export async function usesInCall(call: EndedCall, owners: Owners, cwd: string): Promise<UnstampedUse[]> {
	const { name, parent, ms } = call;
	if (name === "read" && parent !== undefined && PI_LEAN_READERS.includes(parent)) return [];
	const id = eventId(call.replyTime, call.id);
	const tool: UnstampedUse = {
		kind: "tool",
		name: name.slice(0, MAX_NAME_CHARS),
		ext: owners.ofTool(name, call.details),
		id,
		outcome: outcomeOf(call),
		ms: ms === undefined ? undefined : Math.round(ms),
		// What a nested call returns goes to its caller, and not to the model.
		...(parent === undefined ? { tokens: tokensIn(call.content) } : { nested: true }),
	};
	const skills = new Map<string, UnstampedUse>();
	const opened = await Promise.all((await filesOpenedBy(call, cwd)).map((path) => owners.skillAt(path, cwd)));
	// A glob, a variable or a script can hide a skill's path, so a command's output is searched for skills too.
	const isCommand = typeof fieldsOf(call.args).command === "string";
	const printed = isCommand ? owners.skillsPrintedIn(contentText(call.content)) : [];
	for (const skill of [...opened, ...printed]) {
		// The first skill's id leaves out its name, so that it matches the ids in existing logs.
		const skillId = eventId(id, "skill", ...(skills.size > 0 ? [skill?.name] : []));
		if (skill && !skills.has(skill.name)) skills.set(skill.name, { kind: "skill", ...skill, id: skillId });
	}
	return [tool, ...skills.values()];
}

/** The skill that the user invoked with this message, if any. */
export function usesInPrompt({ content, timestamp }: UserMessage, owners: Owners): UnstampedUse[] {
	const text = typeof content === "string" ? content : (content.find((block) => block.type === "text")?.text ?? "");
	const { name } = parseSkillBlock(text) ?? {};
	if (name === undefined) return [];
	return [{ kind: "skill", name, ext: owners.ofCommand(`skill:${name}`), id: eventId(timestamp, name) }];
}
