// A session file as the messages that its model saw, up to the first compaction.

import { globSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Message } from "@earendil-works/pi-ai";
import {
	convertToLlm,
	migrateSessionEntries,
	parseSessionEntries,
	type SessionEntry,
	sessionEntryToContextMessages,
} from "@earendil-works/pi-coding-agent";
import { decodeText } from "@pi-lean/core/text";
import { resolveTyped } from "../command-line.ts";

export const OWN_TOOLS = ["smart_read", "smart_recall"];

/** Makes a path relative and removes `..`, so that it cannot even resolve to a place outside the scratch folder. */
const inside = (path: string): string =>
	path.replace(/^(@|file:|[a-z]:|[\\/])+/i, "").replace(/(?<=^|[\\/])\.\.(?=[\\/]|$)/g, "__");

/** The replay answers every call itself, so a recorded call must not reach one of our real tools. */
const renamed = (tool: string): string => (OWN_TOOLS.includes(tool) ? `recorded_${tool}` : tool);

function confined(message: Message): Message {
	if (message.role === "toolResult") return { ...message, toolName: renamed(message.toolName) };
	if (message.role !== "assistant") return message;
	const content = message.content.map((block) => {
		if (block.type !== "toolCall") return block;
		const { path } = block.arguments;
		const args = { ...block.arguments, ...(typeof path === "string" && { path: inside(path) }) };
		return { ...block, name: renamed(block.name), arguments: args };
	});
	return { ...message, content };
}

/** The session files at a path that the user typed: the file itself, or those under a folder. */
export function filesAt(typed: string): string[] {
	const path = resolveTyped(typed);
	return statSync(path, { throwIfNoEntry: false })?.isDirectory()
		? globSync(join("**", "*.jsonl"), { cwd: path })
				.sort()
				.map((name) => join(path, name))
		: [path];
}

/** All entries, and the last branch. An old format is migrated in memory, since pi's `open` would rewrite the file. */
export function readEntries(path: string): { entries: SessionEntry[]; branch: SessionEntry[] } {
	const all = parseSessionEntries(decodeText(readFileSync(path)));
	if (all[0]?.type !== "session") throw new Error("it is not a pi session file");
	migrateSessionEntries(all);
	const entries = all.filter((entry) => entry.type !== "session");
	const byId = new Map(entries.map((entry) => [entry.id, entry]));
	const branch = new Set<SessionEntry>();
	// Where a damaged line held the parent, the line before it stands in.
	const parentOf = (entry: SessionEntry) =>
		entry.parentId ? (byId.get(entry.parentId) ?? entries[entries.indexOf(entry) - 1]) : undefined;
	for (let entry = entries.at(-1); entry && !branch.has(entry); entry = parentOf(entry)) branch.add(entry);
	return { entries, branch: [...branch].reverse() };
}

export function readRecording(path: string): { messages: Message[]; repliesInFile: number } {
	const { entries, branch: ordered } = readEntries(path);
	const compaction = ordered.findIndex(({ type }) => type === "compaction");
	const kept = compaction === -1 ? ordered : ordered.slice(0, compaction);
	const messages = convertToLlm(kept.flatMap(sessionEntryToContextMessages)).filter(({ role }) => role !== "system");
	if (!messages.some(({ role }) => role === "assistant")) throw new Error("it holds no reply");
	const replies = entries.filter((entry) => entry.type === "message" && entry.message.role === "assistant");
	return { messages: messages.map(confined), repliesInFile: replies.length };
}
