// A kind of custom entry that one of the packages keeps in the session.

import type { ExtensionAPI, SessionEntry } from "@earendil-works/pi-coding-agent";
import { once } from "es-toolkit";
import type * as z from "zod/mini";
import { parsedAs } from "../text/index.ts";
import type { Conversation, Stored } from "./conversation.ts";
import { incrementalReducer } from "./follow-branch.ts";

export interface EntryType<Data> {
	name: string;
	append(pi: Pick<ExtensionAPI, "appendEntry">, data: Data): void;
	/** Returns `data` if it fits the schema. */
	parse(data: unknown): Data | undefined;
	dataOf(entry: SessionEntry | undefined): Data | undefined;
	/** The entries of this type, oldest first. An entry that does not fit the schema is skipped. */
	allIn(conversation: Conversation): readonly Stored<Data>[];
}

export function entryType<Data>(name: string, buildSchema: () => z.ZodMiniType<Data>): EntryType<Data> {
	const schema = once(buildSchema);
	const parse = (data: unknown) => parsedAs(schema(), data);
	const allIn = incrementalReducer(
		(conversation) => conversation.stored.get(name) ?? [],
		(): Stored<Data>[] => [],
		(parsed, stored) => {
			const data = parse(stored.data);
			if (data !== undefined) parsed.push({ ...stored, data });
		},
	);
	return {
		name,
		append: (pi, data) => pi.appendEntry(name, data),
		parse,
		dataOf: (entry) => (entry?.type === "custom" && entry.customType === name ? parse(entry.data) : undefined),
		allIn,
	};
}
