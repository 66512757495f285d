// Collects excerpts: the texts of a conversation that may quote a file, such as results, arguments and user messages.

import { sessionEntryToContextMessages } from "@earendil-works/pi-coding-agent";
import { type Call, type Conversation, hasFailed, keptFrom, sightOf, unfoldedResult } from "../session/index.ts";
import { replacementsIn, startLineOfRead, stringsIn, textOf } from "../text/index.ts";
import type { Excerpt } from "./find-unseen-lines.ts";

/** The excerpts in a call's arguments and in its `result`. */
export function excerptsOf({ tool, args }: Call, result: string): Excerpt[] {
	const firstLine = tool === "read" ? startLineOfRead(args) : undefined;
	return [...stringsIn(args).map((text) => ({ text })), { text: result, firstLine }];
}

/** What the user sent, attached or ran. */
function usersExcerpts(conversation: Conversation): Excerpt[] {
	return conversation.entries
		.slice(keptFrom(conversation))
		.filter(({ id }) => !conversation.edits.has(id))
		.flatMap(sessionEntryToContextMessages)
		.flatMap((message) => {
			if (message.role === "bashExecution") return message.excludeFromContext ? [] : { text: message.output };
			return message.role === "user" ? { text: textOf(message.content) } : [];
		});
}

/**
 * All that the model could see when it wrote its latest reply. The model knows what its own `edits` of the file did, so
 * each edit is applied to the excerpts that came before it.
 */
export function excerptsInSight(conversation: Conversation, edits: ReadonlySet<Call>): Excerpt[] {
	const { calls, replies } = conversation;
	let excerpts = usersExcerpts(conversation);
	for (const call of calls) {
		const sight = sightOf(conversation, call);
		if (sight === "folded" || sight === "compacted" || hasFailed(call.reply.message)) continue;
		const replacements = edits.has(call) ? replacementsIn(call.args) : [];
		for (const { oldText, newText } of replacements)
			excerpts = excerpts.map((each) => ({ ...each, text: each.text.replace(oldText, () => newText) }));
		const hasSeenResult = call.reply !== replies.at(-1);
		excerpts.push(...excerptsOf(call, hasSeenResult ? textOf(unfoldedResult(conversation, call)) : ""));
	}
	return excerpts;
}
