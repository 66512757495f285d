// The reads that the user's latest prompt refers to, by a file's path or by the name of something that the file defines.
import { basename, dirname } from "node:path";
import { type Call, type Conversation, foldOf, keptFrom, perConversation } from "@pi-lean/core/session";
import { expandPath, stringsIn, textOf } from "@pi-lean/core/text";
import { type ShownCall, shownAmong } from "../calls/shown-calls.ts";
import { filesReadBy } from "../record/entries/choose-whole.ts";
import { findDefinitions } from "../record/entries/find-definitions.ts";

/** The text of a skill, which pi puts before what the user typed. */
const SKILL = /^<skill .*?<\/skill>/s;
/** Other scripts may stand right beside a file's name, so only these characters would make it part of a longer one. */
const CONTINUES_BEFORE = /[\w.-]$/;
const CONTINUES_AFTER = /^(?:[\w-]|\.\w)/;
/** A word that is written as code: in backticks, as a call, or with an underscore, a digit or an inner capital. */
const NAME = /(?<=`)[\w$]+(?=`)|[\w$]+(?=\()|\b(?=\w*[_\d]|\w+[A-Z])[A-Za-z_]\w+/g;

/** Whether the prompt has the file's name, with no other folder before it than the file's own. */
function namesFile(prompt: string, file: string): boolean {
	const parts = prompt.replaceAll("\\", "/").split(basename(file));
	return parts.slice(1).some((after, index) => {
		const before = parts[index] ?? "";
		if (CONTINUES_BEFORE.test(before) || CONTINUES_AFTER.test(after)) return false;
		return !/[^\s.~]\/$/.test(before) || before.endsWith(`${basename(dirname(file))}/`);
	});
}

/** The files whose text a call holds, in its result or in its arguments. */
const filesHeldBy = (shown: ShownCall, cwd: string): string[] =>
	shown.call.tool === "write"
		? stringsIn(shown.args.path).map((path) => expandPath(path, cwd))
		: filesReadBy(shown, cwd);

function findReferred(conversation: Conversation, prompt: string, promptAt: number): Set<Call> {
	const names = new Set(prompt.match(NAME));
	const isNamed = (file: string) => namesFile(prompt, file) || names.has(basename(file).replace(/\..*/, ""));
	const candidates = conversation.calls.filter(
		(call) =>
			call.reply.position >= keptFrom(conversation) && call.reply.position < promptAt && !foldOf(conversation, call),
	);
	/** Keyed by the call's arguments, so that only the latest of repeated reads stays. */
	const referred = new Map<string, Call>();
	for (const shown of shownAmong(conversation, candidates)) {
		const files = filesHeldBy(shown, conversation.cwd);
		if (files.length === 0 || shown.call.result?.message.isError) continue;
		const isWrite = shown.call.tool === "write";
		const withoutNumbers = () =>
			(isWrite ? String(shown.args.content) : textOf(shown.content)).replace(/^ *\d+(?:-\d+)?[ |\t]/gm, "");
		if (
			files.some(isNamed) ||
			(names.size > 0 && findDefinitions(withoutNumbers()).some(({ name }) => names.has(name)))
		)
			referred.set(JSON.stringify(isWrite ? files : shown.args), shown.call);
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
