// The reads that the user's latest prompt refers to, by a file's path or by the name of something that the file defines.
import { basename, dirname } from "node:path";
import { type Call, type Conversation, foldOf, keptFrom, perConversation } from "@pi-lean/core/session";
import { expandPath, stringsIn, textOf } from "@pi-lean/core/text";
import { type ShownCall, shownAmong } from "../calls/shown-calls.ts";
import { filesReadBy } from "../record/entries/choose-whole.ts";
import { findDefinitions } from "../record/entries/find-definitions.ts";

/** The text of a skill, which pi puts before what the user typed. */
const SKILL = /^<skill .*?<\/skill>/s;
/**
 * What makes `a.ts` part of a longer name, as in `data.ts` or `a.ts.map`. Only ASCII counts, since Chinese or Japanese
 * text has no space around a file's name.
 */
const CONTINUES_BEFORE = /[\w.-]$/;
const CONTINUES_AFTER = /^(?:[\w-]|\.\w)/;
/** A word that is written as code: `total` in backticks, total(), line_tax, sha256 or lineTax. */
const CODE_NAME = /(?<=`)[\w$]+(?=`)|[\w$]+(?=\()|\b(?=\w*[_\d]|\w+[A-Z])[A-Za-z_]\w+/g;

/** For the file `src/a.ts`, true if the prompt has `a.ts`, `./a.ts` or `src/a.ts`, but not for `test/a.ts`. */
function namesFile(prompt: string, file: string): boolean {
	const parts = prompt.replaceAll("\\", "/").split(basename(file));
	return parts.slice(1).some((after, index) => {
		const before = parts[index] ?? "";
		if (CONTINUES_BEFORE.test(before) || CONTINUES_AFTER.test(after)) return false;
		const followsFolderName = /[^\s.~]\/$/.test(before);
		return !followsFolderName || before.endsWith(`${basename(dirname(file))}/`);
	});
}

/** The files whose text a call contains, in its result or in its arguments. */
const filesQuotedBy = (shown: ShownCall, cwd: string): string[] =>
	shown.call.tool === "write"
		? stringsIn(shown.args.path).map((path) => expandPath(path, cwd))
		: filesReadBy(shown, cwd);

function findReferred(conversation: Conversation, prompt: string, promptAt: number): Set<Call> {
	const names = new Set(prompt.match(CODE_NAME));
	const isNamed = (file: string) => namesFile(prompt, file) || names.has(basename(file).replace(/\..*/, ""));
	const isCompacted = (call: Call) => call.reply.position < keptFrom(conversation);
	const candidates = conversation.calls.filter(
		(call) => !isCompacted(call) && call.reply.position < promptAt && !foldOf(conversation, call),
	);
	/** Keyed by a read's arguments or a write's file, so that only the latest of repeated calls stays. */
	const referred = new Map<string, Call>();
	for (const shown of shownAmong(conversation, candidates)) {
		const files = filesQuotedBy(shown, conversation.cwd);
		if (files.length === 0 || shown.call.result?.message.isError) continue;
		const isWrite = shown.call.tool === "write";
		const withoutLineNumbers = () =>
			(isWrite ? String(shown.args.content) : textOf(shown.content)).replace(/^ *\d+(?:-\d+)?[ |\t]/gm, "");
		const definesName = () =>
			names.size > 0 && findDefinitions(withoutLineNumbers()).some(({ name }) => names.has(name));
		if (files.some(isNamed) || definesName()) referred.set(JSON.stringify(isWrite ? files : shown.args), shown.call);
	}
	return new Set(referred.values());
}

const cacheOf = perConversation((): { prompt?: object; calls: Set<Call> } => ({ calls: new Set() }));

/** The reads that the latest prompt refers to, among the earlier calls that are not folded yet. */
export function callsReferredTo(conversation: Conversation): ReadonlySet<Call> {
	const cache = cacheOf(conversation);
	const { latestPrompt, entries } = conversation;
	if (latestPrompt && cache.prompt !== latestPrompt) {
		const promptAt = entries.findLastIndex((entry) => entry.type === "message" && entry.message === latestPrompt);
		cache.prompt = latestPrompt;
		cache.calls = findReferred(conversation, textOf(latestPrompt.content).replace(SKILL, ""), promptAt);
	}
	return cache.calls;
}
