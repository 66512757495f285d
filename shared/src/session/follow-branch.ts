// Keeps the `Conversation` up to date, so that the work for a request grows with what is new and not with the session.
import type { ExtensionContext, SessionEntry } from "@earendil-works/pi-coding-agent";
import { getOrInsert } from "../text/index.ts";
import { addEntry, type Conversation, emptyConversation } from "./conversation.ts";

type Session = Pick<ExtensionContext["sessionManager"], "getLeafEntry" | "getEntry" | "getCwd">;

const followed = new WeakMap<Session, Conversation>();

/**
 * The conversation on the session's present branch. While the branch only grows, the same object is returned and
 * updated. After a move to another branch the object is new, which resets all `perConversation` state.
 */
export function conversationOf(session: Session): Conversation {
	const known = followed.get(session);
	const lastKnown = known?.entries.at(-1);
	const fresh: SessionEntry[] = [];
	let entry = session.getLeafEntry();
	for (; entry && entry !== lastKnown; entry = entry.parentId ? session.getEntry(entry.parentId) : undefined)
		fresh.push(entry);
	const hasOnlyGrown = entry === lastKnown;
	const conversation = known && hasOnlyGrown ? known : emptyConversation(session.getCwd());
	for (const each of fresh.reverse()) addEntry(conversation, each);
	followed.set(session, conversation);
	return conversation;
}

/** Gives each conversation its own state, made on first use. */
export function perConversation<State>(create: () => State): (conversation: Conversation) => State {
	const states = new WeakMap<Conversation, State>();
	return (conversation) => getOrInsert(states, conversation, create);
}

/** Keeps a summary of one of a conversation's lists, which only grow. `add` gets each item once, oldest first. */
export function incrementalReducer<Item, Summary>(
	itemsOf: (conversation: Conversation) => readonly Item[],
	create: () => Summary,
	add: (summary: Summary, item: Item, conversation: Conversation) => void,
): (conversation: Conversation) => Summary {
	const progressOf = perConversation(() => ({ itemsRead: 0, summary: create() }));
	return (conversation) => {
		const progress = progressOf(conversation);
		const items = itemsOf(conversation);
		if (progress.itemsRead === items.length) return progress.summary;
		for (const item of items.slice(progress.itemsRead)) add(progress.summary, item, conversation);
		progress.itemsRead = items.length;
		return progress.summary;
	};
}
