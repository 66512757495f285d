// Turns one of pi's session files, in any format version, into records for the usage log.

import { resolve } from "node:path";
import type { SystemMessage, ToolResultMessage } from "@earendil-works/pi-ai";
import type { FileEntry, SessionMessageEntry } from "@earendil-works/pi-coding-agent";
import { readJsonLines } from "@pi-lean/core/disk";
import { argumentErrors } from "@pi-lean/core/session";
import { fieldsOf } from "@pi-lean/core/text";
import type { AvailableNames, LogRecord } from "../log/record.ts";
import { takeNewlyAvailable } from "./list-available.ts";
import type { Owners } from "./owners.ts";
import { type EndedCall, eventId, type UnstampedUse, usesInCall, usesInPrompt } from "./uses.ts";

/** A skill's name and file, as the system prompt lists them. */
const SKILL = /<name>(.*)<\/name>\n[\s\S]*?<location>(.*)<\/location>/g;
/** The server in a tool's name, such as `mcp__docs__search`, or in a line of codemode's list, such as `- mcp__docs: …`. */
const SERVER = /^(?:- )?mcp__(\w+?)(?:__|[ :]|$)/gm;
/** pi stores no more than this for one result. */
export const MAX_NESTED_CALLS = 256;

type Calls = Map<string, { args: unknown; replyTime: number }>;

/** Checks only `type`. An entry that lacks another field throws when it is read, and is counted as not understood. */
const isEntry = (line: unknown): line is FileEntry => typeof fieldsOf(line).type === "string";

/** Whether pi stopped recording a result's nested calls at its limit. */
function hasTruncatedNestedCalls({ nestedCalls }: Record<string, unknown>): boolean {
	const { calls, complete } = fieldsOf(nestedCalls);
	return complete === false && Array.isArray(calls) && calls.length >= MAX_NESTED_CALLS;
}

function availableIn(message: SystemMessage, skillsByPath: Map<string, string>, logged: Set<string>): AvailableNames {
	const { sections = {}, toolsAdded = [] } = message;
	for (const [, name = "", location = ""] of sections.skills?.matchAll(SKILL) ?? []) skillsByPath.set(location, name);
	const tool = toolsAdded.map(({ name }) => name);
	// A server that is still connecting does not count as offered, since it may never supply a tool.
	const listed = (sections.codemode ?? "").split("\n").filter((line) => !line.includes("(connecting"));
	const mcp = [...[...tool, ...listed].join("\n").matchAll(SERVER)].map(([, name = ""]) => name);
	const canLoadSkills = tool.includes("read") || logged.has("tool read");
	return { tool, skill: canLoadSkills ? [...skillsByPath.values()] : [], mcp };
}

function endedCallsIn(result: ToolResultMessage, calls: Calls, recordsDurations: boolean): EndedCall[] {
	const { toolCallId: id, toolName: name, content, details, isError, durationMs: ms, timestamp } = result;
	const { args, replyTime = timestamp } = calls.get(id) ?? {};
	const inner = result.nestedCalls?.calls ?? [];
	const nested = inner.map((call) => ({
		id: call.id,
		name: call.name,
		args: call.arguments,
		// A nested call's id is its caller's, with `/1`, `/2` and so on added.
		parent: inner.find((outer) => outer.id === call.id.replace(/\/\d+$/, ""))?.name ?? name,
		replyTime,
		content: [{ type: "text" as const, text: call.error ?? "" }],
		isError: call.status !== "ok",
		didRun: true,
		ms: call.durationMs,
	}));
	// A call that never ran has no duration. Older session files have no durations at all, so there every call is taken
	// to have run.
	const didRun = !recordsDurations || ms !== undefined;
	return [...nested, { id, name, args, replyTime, content: content ?? [], details, isError, didRun, ms }];
}

/** Entries after the time `until` are skipped, since the running extension has logged those itself. */
export async function readSessionRecords(path: string, installedOwners: Owners, until: number) {
	const lines: unknown[] = [];
	const { isUnfinished } = await readJsonLines(path, 0, (value) => lines.push(value));
	const entries = lines.filter(isEntry);
	const messages = entries.flatMap((entry) => (entry.type === "message" ? [fieldsOf(entry.message)] : []));
	const header = entries.find((entry) => entry.type === "session");
	if (!header) throw new Error("it is not a session file");
	const { id: session, cwd = "." } = header;
	const recordsDurations = messages.some((message) => message.role === "toolResult" && "durationMs" in message);
	const rejections = entries.flatMap((entry) => (entry.type === "custom" && argumentErrors.dataOf(entry)?.error) || []);
	const calls: Calls = new Map();
	const skillsByPath = new Map<string, string>();
	const logged = new Set<string>();
	const records: LogRecord[] = [];
	const owners: Owners = {
		...installedOwners,
		// A skill that has since been removed is known by the prompt that offered it.
		async skillAt(readPath) {
			const name = skillsByPath.get(resolve(cwd, readPath));
			return (await installedOwners.skillAt(readPath, cwd)) ?? (name === undefined ? undefined : { name });
		},
	};

	async function usesInEntry({ message, id, timestamp }: SessionMessageEntry): Promise<UnstampedUse[]> {
		if (message.role === "user") return usesInPrompt(message, owners);
		if (message.role === "toolResult") {
			const uses = endedCallsIn(message, calls, recordsDurations).map((call) =>
				usesInCall({ ...call, argumentErrors: rejections }, owners, cwd),
			);
			return (await Promise.all(uses)).flat();
		}
		if (message.role === "assistant") {
			for (const block of message.content)
				if (block.type === "toolCall") calls.set(block.id, { args: block.arguments, replyTime: message.timestamp });
		}
		const offered = message.role === "system" && takeNewlyAvailable(availableIn(message, skillsByPath, logged), logged);
		if (offered)
			records.push({
				ts: timestamp,
				kind: "offer",
				name: "conversation",
				offered,
				session,
				id: eventId(id, timestamp),
			});
		return [];
	}

	let skippedLines = lines.length - entries.length + Number(isUnfinished);
	for (const entry of entries) {
		if (entry.type !== "message") continue;
		try {
			const ts = new Date(entry.timestamp).toISOString();
			if (Date.parse(ts) <= until)
				records.push(...(await usesInEntry(entry)).map((found) => ({ ts, ...found, session })));
		} catch {
			// The entry does not have the shape that pi writes.
			skippedLines++;
		}
	}
	return { records, skippedLines, truncatedResults: messages.filter(hasTruncatedNestedCalls).length };
}
