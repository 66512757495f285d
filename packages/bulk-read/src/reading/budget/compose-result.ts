// Lays out one result inside its budget: the opening line, the sections that fit, and the calls that get the rest.
// Each part (a file, or a range of one) is shown by one section, which `shareRoom` picks from the part's choices.
import { plural } from "@pi-lean/core/text";
import { type Layout, type Section, sizeOf } from "../sections/section.ts";
import { targetOf } from "../targets/parts.ts";
import type { SavedList, SavedLists } from "../targets/saved-lists.ts";
import type { Target } from "../targets/target.ts";
import { followUpsFor, printFollowUps, roomForFollowUps } from "./follow-ups.ts";
import type { Gathered } from "./gather-parts.ts";
import { shareRoom } from "./share-room.ts";

/** The share of the budget that follow-up calls may use to spell out the paths that were left out. */
const FOLLOW_UP_PATHS_SHARE = 1 / 4;

interface CallLayout extends Layout {
	files: number;
	/** The model's context window had less room than the budget that was asked for. */
	isLimitedByWindow: boolean;
	/** The `max_chars` that follow-up calls should repeat, if it is not the default. */
	maxChars?: number;
	usedLists: SavedLists["used"];
}

export interface ComposedResult {
	text: string;
	sections: Section[];
	/** What was asked for and is not shown at all. */
	notShown: Target[];
	/** Lists of paths that the follow-up calls refer to by id, and that must be saved with the result. */
	lists: SavedList[];
}

/** In mode `auto`, a file can be asked for whole and by range. The ranges are dropped if the whole text is shown. */
function withoutRepeats(sections: Section[]): Section[] {
	const wholeTexts = sections.filter(({ view }) => view?.isWhole);
	const wholeTextsByPath = Map.groupBy(wholeTexts, ({ path }) => path);
	return sections.filter((section) => {
		const [wholeText] = wholeTextsByPath.get(section.path) ?? [];
		return section.view?.shown !== "text" || !wholeText || wholeText === section;
	});
}

export function composeResult({ prepared, unopened }: Gathered, call: CallLayout): ComposedResult {
	const { mode, budget } = call;
	const limitNote = call.isLimitedByWindow ? ", the window's limit" : "";
	const opening = `[${plural(call.files, "file")} · mode ${mode} · budget ${budget} chars${limitNote}]`;
	const room = budget - opening.length;
	const allChoices = prepared.map(({ choices }) => choices);
	// The first part gets room before the follow-ups' paths do, so that printing paths never splits a long line.
	const roomForPaths = Math.min(Math.floor(budget * FOLLOW_UP_PATHS_SHARE), room - (allChoices[0]?.minSize ?? 0));
	// The size of the follow-up calls depends on what is left out, and that depends on the room reserved for them. So the
	// reserve starts at nothing and grows until it is enough.
	for (let reserved = 0; ; ) {
		const fitting = shareRoom(allChoices, room - reserved);
		const sections = withoutRepeats(fitting);
		const notShown = [...prepared.slice(fitting.length).map(({ part }) => targetOf(part)), ...unopened];
		const followUps = followUpsFor(sections, notShown, mode, call.maxChars, call.numbersEveryLine);
		const unusedRoom = sections.reduce((size, section) => size - sizeOf(section), room);
		const needed = roomForFollowUps(followUps, roomForPaths);
		if (needed <= unusedRoom || fitting.length === 0) {
			const { lines, created } = printFollowUps(followUps, unusedRoom, call.usedLists);
			const text = [opening, ...sections.map((section) => section.text), ...lines].join("\n");
			return { text, sections, notShown, lists: created };
		}
		reserved = needed;
	}
}
