// Lays out one result inside its budget. Plain data in and out.
import { plural } from "@pi-lean/core/text";
import { type Layout, type Section, sizeOf } from "../sections/section.ts";
import { targetOf } from "../targets/parts.ts";
import type { SavedLists } from "../targets/saved-lists.ts";
import type { Target } from "../targets/target.ts";
import { followUpsFor, printFollowUps, roomFor } from "./follow-ups.ts";
import type { Gathered } from "./gather-parts.ts";
import { shareRoom } from "./share-room.ts";

/** How much of the budget may go on naming what was left out. */
const NAMES_SHARE = 1 / 4;

export interface Call extends Layout {
	files: number;
	/** The window had less room than the budget that was asked for. */
	isShrunk: boolean;
	/** The budget that follow-ups should ask for, when it is not the default. */
	maxChars?: number;
	usedLists: SavedLists["used"];
}

export interface Composed {
	text: string;
	sections: Section[];
	waiting: Target[];
	lists: [id: string, list: Target[]][];
}

/** In `auto` a file can be asked for whole and by range. When it came whole, the ranges would only repeat it. */
function withoutRepeats(sections: Section[]): Section[] {
	const whole = new Map(
		sections
			.toReversed()
			.filter(({ view }) => view?.isWhole)
			.map((section) => [section.path, section]),
	);
	return sections.filter(
		(section) => section.view?.shown !== "text" || (whole.get(section.path) ?? section) === section,
	);
}

export function compose({ offered, unopened }: Gathered, call: Call): Composed {
	const { mode, budget } = call;
	const shrunk = call.isShrunk ? ", the window's limit" : "";
	const opening = `[${plural(call.files, "file")} · mode ${mode} · budget ${budget} chars${shrunk}]`;
	const room = budget - opening.length;
	const offers = offered.map(({ offer }) => offer);
	// Names give way to the first part, so that a long line is not split just to make room for them.
	const wish = Math.min(Math.floor(budget * NAMES_SHARE), room - (offers[0]?.floor ?? 0));
	// What the follow-ups need depends on what is shown, so the room kept for them grows until it is enough.
	for (let kept = 0; ; ) {
		const shared = shareRoom(offers, room - kept);
		const sections = withoutRepeats(shared);
		const waiting = [...offered.slice(shared.length).map(({ part }) => targetOf(part)), ...unopened];
		const followUps = followUpsFor(sections, waiting, mode, call.maxChars);
		const left = sections.reduce((size, section) => size - sizeOf(section), room);
		const needed = roomFor(followUps, wish);
		if (needed <= left || shared.length === 0) {
			const { lines, created } = printFollowUps(followUps, left, call.usedLists);
			const text = [opening, ...sections.map((section) => section.text), ...lines].join("\n");
			return { text, sections, waiting, lists: created };
		}
		kept = needed;
	}
}
