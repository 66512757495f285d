// The reads that the user's latest prompt refers to, by a file's path or by the name of something that the file defines.
import { basename } from "node:path";
import { type Call, type Conversation, foldOf, keptFrom, perConversation } from "@pi-lean/core/session";
import { textOf } from "@pi-lean/core/text";
import { shownAmong } from "../calls/shown-calls.ts";
import { filesReadBy } from "../record/entries/choose-whole.ts";
import { findDefinitions } from "../record/entries/find-definitions.ts";

/** The text of a skill, which pi puts before what the user typed. */
const SKILL = /^<skill .*?<\/skill>/s;
const PATH = /[\p{L}\p{N}_@./\\-]+\.\w+/gu;
/** A word that is written as code: in backticks, as a call, or with an underscore, a digit or an inner capital. */
const NAME = /(?<=`)[\w$]+(?=`)|[\w$]+(?=\()|\b(?=\w*[_\d]|\w+[A-Z])[A-Za-z_]\w+/g;

function findReferred(conversation: Conversation, prompt: string, promptAt: number): Set<Call> {
	const paths = (prompt.match(PATH) ?? []).map((path) => path.replaceAll("\\", "/").replace(/^(?:@|\.\/)/, ""));
	const names = new Set(prompt.match(NAME));
	const isNamed = (file: string) =>
		paths.some((path) => `/${file.replaceAll("\\", "/")}`.endsWith(path.startsWith("/") ? path : `/${path}`)) ||
		names.has(basename(file).replace(/\..*/, ""));
	const candidates = conversation.calls.filter(
		(call) =>
			call.reply.position >= keptFrom(conversation) && call.reply.position < promptAt && !foldOf(conversation, call),
	);
	/** Keyed by the call's arguments, so that only the latest of repeated reads stays. */
	const referred = new Map<string, Call>();
	for (const shown of paths.length + names.size > 0 ? shownAmong(conversation, candidates) : []) {
		const files = filesReadBy(shown, conversation.cwd);
		if (files.length === 0 || shown.call.result?.message.isError) continue;
		const withoutNumbers = () => textOf(shown.content).replace(/^ *\d+(?:-\d+)?[ |\t]/gm, "");
		if (
			files.some(isNamed) ||
			(names.size > 0 && findDefinitions(withoutNumbers()).some(({ name }) => names.has(name)))
		)
			referred.set(JSON.stringify(shown.args), shown.call);
	}
	return new Set(referred.values());
}

const memoryOf = perConversation((): { prompt?: object; calls: Set<Call> } => ({ calls: new Set() }));

/** The reads that the latest prompt refers to, among the earlier calls that are not folded yet. */
export function callsReferredTo(conversation: Conversation): ReadonlySet<Call> {
	const memory = memoryOf(conversation);
	const { latestPrompt, entries } = conversation;
	if (latestPrompt && memory.prompt !== latestPrompt) {
		const promptAt = entries.findLastIndex((entry) => entry.type === "message" && entry.message === latestPrompt);
		memory.prompt = latestPrompt;
		memory.calls = findReferred(conversation, textOf(latestPrompt.content).replace(SKILL, ""), promptAt);
	}
	return memory.calls;
}
