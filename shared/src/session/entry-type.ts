// A kind of custom entry that one of the packages keeps in the session.

import type { ExtensionAPI, SessionEntry } from "@earendil-works/pi-coding-agent";
import type * as z from "zod/mini";
import { parsedAs } from "../text/index.ts";
import type { Conversation, Stored } from "./conversation.ts";
import { perConversation } from "./follow-branch.ts";

export interface EntryType<Data> {
	name: string;
	append(pi: Pick<ExtensionAPI, "appendEntry">, data: Data): void;
	/** The `data` of an entry of this type, if it fits. */
	parse(data: unknown): Data | undefined;
	/** What one entry holds, if it is of this type. */
	dataOf(entry: SessionEntry | undefined): Data | undefined;
	/** Oldest first. An entry that does not fit the schema is skipped. */
	allIn(conversation: Conversation): readonly Stored<Data>[];
}

export function entryType<Data>(name: string, schema: z.ZodMiniType<Data>): EntryType<Data> {
	const progressOf = perConversation((): { read: number; parsed: Stored<Data>[] } => ({ read: 0, parsed: [] }));
	return {
		name,
		append: (pi, data) => pi.appendEntry(name, data),
		parse: (data) => parsedAs(schema, data),
		dataOf: (entry) =>
			entry?.type === "custom" && entry.customType === name ? parsedAs(schema, entry.data) : undefined,
		allIn(conversation) {
			const progress = progressOf(conversation);
			const all = conversation.stored.get(name) ?? [];
			for (const stored of all.slice(progress.read)) {
				const data = parsedAs(schema, stored.data);
				if (data !== undefined) progress.parsed.push({ ...stored, data });
			}
			progress.read = all.length;
			return progress.parsed;
		},
	};
}
