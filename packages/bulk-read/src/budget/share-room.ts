import { type DisplayOptions, type Section, sizeOf } from "../sections/section.ts";

interface Allocation {
	options: DisplayOptions;
	triedSize: number;
	section?: Section;
}

/**
 * Sections for as many of the first offers as `room` holds at their floors. What is over is shared equally,
 * and what one offer cannot use goes to the others.
 */
export function shareRoom(allOptions: readonly DisplayOptions[], room: number): Section[] {
	let unusedRoom = room;
	const allocations: Allocation[] = [];
	for (const options of allOptions) {
		if (options.minSize > unusedRoom) break;
		unusedRoom -= options.minSize;
		allocations.push({ options, triedSize: 0 });
	}
	// Less than is worth showing is still better than a call that does not advance.
	if (allocations.length === 0) return allOptions.slice(0, 1).flatMap((options) => options.bestWithin(room) ?? []);

	function growBy(allocation: Allocation, currentSize: number, extra: number): Section {
		const section =
			(currentSize + extra > allocation.triedSize && allocation.options.bestWithin(currentSize + extra)) ||
			allocation.section;
		if (!section) throw new Error("bulk_read could not lay out a file in the room that it asked for");
		Object.assign(allocation, { triedSize: currentSize + extra, section });
		unusedRoom += currentSize - sizeOf(section);
		return section;
	}
	const roomWanted = ({ options: { fullSize, minSize } }: Allocation) => Math.min(fullSize, room) - minSize;
	let equalShare: number | undefined;
	for (const [doneCount, allocation] of allocations.toSorted((a, b) => roomWanted(a) - roomWanted(b)).entries()) {
		const share = equalShare ?? Math.floor(unusedRoom / (allocations.length - doneCount));
		// From the first that wants more than its share, all get that share: what it leaves is not the next one's.
		if (roomWanted(allocation) > share) equalShare = share;
		growBy(allocation, allocation.options.minSize, share);
	}
	// Sections come in steps, so some room is usually left. The first asked for are first to step up.
	return allocations.map((allocation) =>
		growBy(allocation, allocation.section ? sizeOf(allocation.section) : 0, unusedRoom),
	);
}
