// Names the extension behind a change between two requests, but only where the requests' traces show it.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { extensionName, packageName } from "@pi-lean/core/inventory";
import type { RequestChange } from "./first-change.ts";
import type { Source } from "./pi-internals.ts";
import { textIn } from "./request-parts.ts";
import type { MessageEdit, Trace } from "./trace-request.ts";

const nameOf = ({ origin, source, baseDir, path }: Source): string =>
	origin === "package" ? packageName(source, baseDir) : extensionName(path);

/** The first position at which a hook treated two requests differently. */
function firstDifference(earlier: MessageEdit | undefined, later: MessageEdit | undefined): number {
	const { added: addedBefore = [], removed: removedBefore = [] } = earlier ?? {};
	const { added = [], removed = [] } = later ?? {};
	const never = Number.POSITIVE_INFINITY;
	const addedAt = [...addedBefore, undefined].findIndex(
		(each, at) => each?.index !== added[at]?.index || textIn(each?.message) !== textIn(added[at]?.message),
	);
	const removedAt = [...removedBefore, undefined].findIndex((index, at) => index !== removed[at]);
	return Math.min(
		addedBefore[addedAt]?.index ?? never,
		added[addedAt]?.index ?? never,
		removedBefore[removedAt] ?? never,
		removed[removedAt] ?? never,
	);
}

/** The changed message is one that the hook added, or one that took the place of a message that the hook removed. */
function explains(change: RequestChange, edit: MessageEdit | undefined): boolean {
	const texts = edit?.added.map(({ message }) => textIn(message)) ?? [];
	return (
		Boolean(edit && edit.removed.length > edit.added.length) ||
		texts.some((text) => text && change.texts?.some((changed) => changed.includes(text)))
	);
}

function editorOfMessages(change: RequestChange, earlier: Trace, later: Trace): Source | undefined {
	const candidates = [...earlier.messageEdits, ...later.messageEdits].flatMap(({ source, hook }) => {
		const editIn = ({ messageEdits }: Trace) =>
			messageEdits.find((each) => each.source === source && each.hook === hook);
		const position = firstDifference(editIn(earlier), editIn(later));
		const isCandidate = Number.isFinite(position) && [earlier, later].some((trace) => explains(change, editIn(trace)));
		return isCandidate ? { source, position } : [];
	});
	return candidates.sort((a, b) => a.position - b.position)[0]?.source;
}

/** The extension that wrote a line which only one of the two prompts has. */
function editorOfPrompt({ texts = [] }: RequestChange, earlier: Trace, later: Trace): Source | undefined {
	const edits = [...later.promptEdits, ...earlier.promptEdits];
	return texts.flatMap((line) => edits.filter(({ before, after }) => before.includes(line) !== after.includes(line)))[0]
		?.source;
}

export function findOwner(change: RequestChange, earlier: Trace, later: Trace, pi: ExtensionAPI): string | undefined {
	let source: Source | undefined;
	if (change.part === "prompt") source = editorOfPrompt(change, earlier, later);
	if (change.part === "messages") source = editorOfMessages(change, earlier, later);
	// Anyone can add or remove a tool, the user too. Only a tool's own extension registers it again with other text.
	if (change.part === "tools" && change.excerpt)
		source = pi.getAllTools().find(({ name }) => name === change.name)?.sourceInfo;
	return source && nameOf(source);
}
