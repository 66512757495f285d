// What counts as a use. The live recorder and the import both go through this, and so agree on ids.

import { hash } from "node:crypto";
import { contentText, type ToolResultMessage, type UserMessage } from "@earendil-works/pi-ai";
import { parseSkillBlock } from "@earendil-works/pi-coding-agent";
import { isOldArgumentError } from "@pi-lean/core/session";
import { fieldsOf } from "@pi-lean/core/text";
import type { Outcome, Use } from "../log/record.ts";
import type { Owners } from "./owners.ts";

/** These tools load their files through `read`. Such a nested call is their own doing, and no use of `read`. */
const OWN_READERS = ["smart_read", "bulk_read"];
/** An unknown tool's name is whatever the model wrote. */
const MAX_NAME_CHARS = 200;
const BYTES_PER_TOKEN = 4;
const IMAGE_TOKENS = 1200;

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
		(all, block) => all + (block.type === "text" ? Buffer.byteLength(block.text) : IMAGE_TOKENS * BYTES_PER_TOKEN),
		0,
	);
	return Math.ceil(bytes / BYTES_PER_TOKEN);
}

/** The tool's use, and a skill's if the call read one. `cwd` is where the call's paths start. */
export async function usesInCall(call: EndedCall, owners: Owners, cwd: string): Promise<UnstampedUse[]> {
	const { name, parent, ms } = call;
	if (name === "read" && parent !== undefined && OWN_READERS.includes(parent)) return [];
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
	const { path, offset } = fieldsOf(call.args);
	// Reading a later page of a skill continues the same use, so only the first page counts.
	const isFirstPage = name === "read" && !call.isError && typeof path === "string" && !(Number(offset) > 1);
	const skill = isFirstPage ? await owners.skillAt(path, cwd) : undefined;
	return skill ? [tool, { kind: "skill", ...skill, id: eventId(id, "skill") }] : [tool];
}

/** The skill that the user invoked with this message, if any. */
export function usesInPrompt({ content, timestamp }: UserMessage, owners: Owners): UnstampedUse[] {
	const text = typeof content === "string" ? content : (content.find((block) => block.type === "text")?.text ?? "");
	const { name } = parseSkillBlock(text) ?? {};
	if (name === undefined) return [];
	return [{ kind: "skill", name, ext: owners.ofCommand(`skill:${name}`), id: eventId(timestamp, name) }];
}
