import { type Section, type SectionChoices, sizeOf } from "../sections/section.ts";

/** The room that one part of the result has been given so far. */
interface Allocation {
	choices: SectionChoices;
	/** The size for which `section` was chosen. Trying a smaller one again could not give a better section. */
	triedSize: number;
	section?: Section;
}

/**
 * Divides `room` characters among the parts of a result, and returns a section for each that is shown.
 *
 * Parts are admitted in order, as long as their smallest forms fit. A range of text (`isServedInOrder`) is admitted in
 * full, and the first range that does not fit in full is the last part. The remaining room is shared equally, and what
 * one part cannot use goes to the others.
 */
export function shareRoom(allChoices: readonly SectionChoices[], room: number): Section[] {
	let unusedRoom = room;
	const allocations: Allocation[] = [];
	for (const choices of allChoices) {
		if (choices.minSize > unusedRoom) break;
		const isServedInFull = choices.isServedInOrder && choices.fullSize <= unusedRoom;
		const minSize = isServedInFull ? choices.fullSize : choices.minSize;
		unusedRoom -= minSize;
		allocations.push({ choices: { ...choices, minSize }, triedSize: 0 });
		if (choices.isServedInOrder && !isServedInFull) break;
	}
	// Not even the first part fits. Showing a little of it is still better than a call that makes no progress.
	if (allocations.length === 0) return allChoices.slice(0, 1).flatMap((choices) => choices.bestWithin(room) ?? []);

	/** Offers a part `extra` characters beyond its `currentSize`, and deducts what it uses from `unusedRoom`. */
	function growBy(allocation: Allocation, currentSize: number, extra: number): Section {
		const size = currentSize + extra;
		const larger = size > allocation.triedSize ? allocation.choices.bestWithin(size) : undefined;
		const section = larger ?? allocation.section;
		if (!section) throw new Error("bulk_read could not lay out a file in the room that it asked for");
		Object.assign(allocation, { triedSize: size, section });
		unusedRoom += currentSize - sizeOf(section);
		return section;
	}
	const roomWanted = ({ choices: { fullSize, minSize } }: Allocation) => Math.min(fullSize, room) - minSize;
	let equalShare: number | undefined;
	// The parts that want least go first, so that what they leave raises the share of the others.
	for (const [doneCount, allocation] of allocations.toSorted((a, b) => roomWanted(a) - roomWanted(b)).entries()) {
		const share = equalShare ?? Math.floor(unusedRoom / (allocations.length - doneCount));
		// Once a part wants more than its share, so do all after it. The share is then fixed, or the later parts would gain
		// from whatever the earlier ones happen to leave.
		if (roomWanted(allocation) > share) equalShare = share;
		growBy(allocation, allocation.choices.minSize, share);
	}
	// Sections grow by whole lines or levels of detail, so some room is usually left. It is offered to the parts in the
	// order in which they were asked for.
	return allocations.map((allocation) =>
		growBy(allocation, allocation.section ? sizeOf(allocation.section) : 0, unusedRoom),
	);
}
