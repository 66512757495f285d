// Follow-ups are the calls printed at the end of a result, with which the model can get what the result left out.
import { formatCall, plural, printable, sum } from "@pi-lean/core/text";
import { MIN_USEFUL_BUDGET } from "../../settings.ts";
import type { Mode } from "../request.ts";
import type { Section } from "../sections/section.ts";
import { LONGEST_REFERENCE, referTo, type SavedList, type SavedLists } from "../targets/saved-lists.ts";
import { addressOf, type Target } from "../targets/target.ts";

interface FollowUp {
	label: string;
	mode: Mode;
	targets: Target[];
	/** Set if the original call set a budget. It is at least MIN_USEFUL_BUDGET, so that the follow-up makes progress. */
	maxChars?: number;
	numbersEveryLine?: boolean;
}

/** A problem with a `!` pattern is reported as a target, but is not a file. */
const isAboutExclusion = ({ path, problem }: Target): boolean => problem !== undefined && path.startsWith("!");

export const countFiles = (targets: readonly Target[]): number =>
	new Set(targets.filter((target) => !isAboutExclusion(target)).map(({ path }) => path)).size;

export function followUpsFor(
	sections: Section[],
	notShown: Target[],
	mode: Mode,
	maxChars?: number,
	numbersEveryLine?: boolean,
): FollowUp[] {
	const leftOut = sections.flatMap((section) => section.leftOut);
	const inMode = (wanted: Mode) => leftOut.filter(([each]) => each === wanted).map(([, target]) => target);
	const notShownCount = notShown.length > 0 ? `${plural(countFiles(notShown), "file")} not shown · ` : "";
	const passedOn = {
		...(maxChars !== undefined && { maxChars: Math.max(maxChars, MIN_USEFUL_BUDGET) }),
		...(numbersEveryLine && { numbersEveryLine }),
	};
	const followUp = (label: string, mode: Mode, targets: Target[]) => ({ label, mode, targets, ...passedOn });
	const next = followUp(`${notShownCount}next`, mode, [...inMode(mode), ...notShown]);
	const others = [
		followUp("whole outlines", "outline", inMode("outline")),
		followUp("whole text", "full", inMode("full")),
	];
	return [...(mode === "auto" ? others : []), next].filter(({ targets }) => targets.length > 0);
}

const formatFollowUp = ({ label, mode, maxChars, numbersEveryLine }: FollowUp, paths: string[]): string =>
	`[${label}: ${formatCall("bulk_read", { paths, ...(mode !== "auto" && { mode }), max_chars: maxChars, number_all: numbersEveryLine })}]`;

const lineSize = (followUp: FollowUp, paths: string[]): number => formatFollowUp(followUp, paths).length + 1;

/** The addresses (such as `a.ts:10-20`) of as many leading targets as fit in a JSON list of `room` characters. */
function addressesWithin(targets: readonly Target[], room: number): string[] {
	const addresses: string[] = [];
	let roomLeft = room;
	for (const target of targets) {
		const address = addressOf(target);
		roomLeft -= printable(JSON.stringify(address ?? "")).length + 1;
		if (address === undefined || roomLeft < 0) break;
		addresses.push(address);
	}
	return addresses;
}

/** The size of a follow-up's line with every path spelt out, or undefined if that size is over `room`. */
function sizeWithAllPaths(followUp: FollowUp, room: number): number | undefined {
	const addresses = addressesWithin(followUp.targets, room - lineSize(followUp, []) + 1);
	return addresses.length === followUp.targets.length ? lineSize(followUp, addresses) : undefined;
}

/** The smallest size of a follow-up's line: with a reference to a saved list, or with its paths if that is shorter. */
function minSizeOf(followUp: FollowUp): number {
	const sizeWithListReference = lineSize(followUp, [LONGEST_REFERENCE]);
	return sizeWithAllPaths(followUp, sizeWithListReference) ?? sizeWithListReference;
}

/** The room to spell out every path, up to `preferredRoom`, and never less than the follow-ups' shortest forms need. */
export const roomForFollowUps = (followUps: FollowUp[], preferredRoom: number): number =>
	Math.max(
		sum(followUps.map(minSizeOf)),
		Math.min(preferredRoom, sum(followUps.map((each) => sizeWithAllPaths(each, preferredRoom) ?? preferredRoom))),
	);

/**
 * Prints one line for each follow-up. Paths are spelt out as far as `room` allows, and the others go into a saved list.
 * The last follow-up is served first, because it is the `next` call that the model most likely makes.
 */
export function printFollowUps(followUps: FollowUp[], room: number, usedLists: SavedLists["used"]) {
	let extraRoom = room - sum(followUps.map(minSizeOf));
	const created: SavedList[] = [];
	const lines = followUps.toReversed().map((followUp) => {
		const roomForThis = extraRoom + minSizeOf(followUp);
		const canNameAll = sizeWithAllPaths(followUp, roomForThis) !== undefined;
		const reserved = canNameAll ? 0 : lineSize(followUp, [LONGEST_REFERENCE]);
		const paths = addressesWithin(followUp.targets, roomForThis - reserved);
		if (!canNameAll) {
			const reference = referTo(followUp.targets.slice(paths.length), usedLists);
			if (reference.created) created.push(reference.created);
			paths.push(reference.address);
		}
		extraRoom = roomForThis - lineSize(followUp, paths);
		return formatFollowUp(followUp, paths);
	});
	return { lines: lines.reverse(), created };
}
