// Names the extension behind a change between two requests, but only where the requests' traces show it.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { extensionName, packageName } from "@pi-lean/core/inventory";
import type { RequestChange } from "./first-change.ts";
import type { Source } from "./pi-internals.ts";
import { textIn } from "./request-parts.ts";
import type { MessageEdit, PlacedMessage, Trace } from "./trace-request.ts";

const nameOf = ({ origin, source, baseDir, path }: Source): string =>
	origin === "package" ? packageName(source, baseDir) : extensionName(path);

/** The first message index at which one hook's additions (or removals) differ in two requests. Infinity if none. */
function firstDifference(earlier: PlacedMessage[] = [], later: PlacedMessage[] = []): number {
	// The extra item finds a message that only the later list has.
	const at = [...earlier, undefined].findIndex(
		(each, at) => each?.index !== later[at]?.index || textIn(each?.message) !== textIn(later[at]?.message),
	);
	return Math.min(earlier[at]?.index ?? Infinity, later[at]?.index ?? Infinity);
}

const removedBy = (edit: MessageEdit | undefined) => edit?.removed.map((index) => ({ index }));

/** Whether the hook can have caused the change: it added the changed text, or removed more messages than it added. */
function couldHaveCaused({ texts = [] }: RequestChange, { added, removed }: MessageEdit): boolean {
	const addedTexts = added.map(({ message }) => textIn(message));
	return removed.length > added.length || addedTexts.some((text) => text && texts.some((each) => each.includes(text)));
}

function editorOfMessages(change: RequestChange, earlier: Trace, later: Trace): Source | undefined {
	const candidates = [...earlier.messageEdits, ...later.messageEdits].flatMap(({ source, hook }) => {
		const [earlierEdit, laterEdit] = [earlier, later].map(({ messageEdits }) =>
			messageEdits.find((each) => each.source === source && each.hook === hook),
		);
		const position = Math.min(
			firstDifference(earlierEdit?.added, laterEdit?.added),
			firstDifference(removedBy(earlierEdit), removedBy(laterEdit)),
		);
		const isCandidate =
			Number.isFinite(position) && [earlierEdit, laterEdit].some((each) => each && couldHaveCaused(change, each));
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
	// Anyone can add or remove a tool, so those changes have no known owner. An excerpt means that the tool's text
	// changed, which only its own extension can do.
	if (change.part === "tools" && change.excerpt)
		source = pi.getAllTools().find(({ name }) => name === change.name)?.sourceInfo;
	return source && nameOf(source);
}
