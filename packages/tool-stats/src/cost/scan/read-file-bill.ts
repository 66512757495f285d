// One session file, added up.

import { type Booked, createLedger } from "@pi-lean/core/cost/ledger";
import { type LinePlace, readJsonLines } from "@pi-lean/core/disk";
import { firstWordsIn, type Header, keyOf, nameIn, type Originals } from "@pi-lean/core/recordings";
import { fieldsOf, localDay } from "@pi-lean/core/text";
import { addCharge, type DaySums, noDaySums } from "./sums.ts";

/** This is what the cache keeps, so it holds none of the conversation's words. */
export interface FileBill {
	header: Header;
	/** Of the payments that no earlier file holds. */
	days: DaySums[];
	/** The keys of all its payments in order, one after the other, and the numbers of those that are copies. */
	keys: Float64Array;
	copies: Uint32Array;
	/** The entry that the session is called after. */
	titleAt?: LinePlace;
	skippedLines: number;
}

/** Calls `onEntry` with each entry after the header, and returns how many lines were no entries. */
export async function readBooked(
	path: string,
	{ startedAt }: Header,
	onEntry: (booked: Booked, entry: unknown, place: LinePlace) => void,
): Promise<number> {
	const ledger = createLedger(startedAt);
	let skippedLines = 0;
	const { isUnfinished } = await readJsonLines(path, 0, (entry, place) => {
		const { type } = fieldsOf(entry);
		if (typeof type !== "string") skippedLines++;
		else if (type !== "session") onEntry(ledger.add(entry), entry, place);
	});
	return skippedLines + Number(isUnfinished);
}

export async function readFileBill(
	path: string,
	header: Header,
	originals: Originals,
	onRead: (bytes: number) => void,
): Promise<FileBill> {
	const days = new Map<string, DaySums>();
	const [keys, copies]: [number[], number[]] = [[], []];
	const places: { name?: LinePlace; firstWords?: LinePlace; ownWords?: LinePlace } = {};
	let lastWords: LinePlace | undefined;
	const skippedLines = await readBooked(path, header, ({ charge, time }, entry, place) => {
		onRead(place[0]);
		const name = nameIn(entry);
		if (name !== undefined) places.name = name ? place : undefined;
		if (!places.ownWords && firstWordsIn(entry)) lastWords = place;
		places.firstWords ??= lastWords;
		if (!charge) return;
		const key = keyOf(entry, charge);
		const number = keys.push(...key) / 2 - 1;
		if (originals.has(...key)) return void copies.push(number);
		// A fork starts with its parent's words. Those that led to its own first payment tell the two apart.
		places.ownWords ??= copies.length > 0 ? lastWords : places.firstWords;
		const day = localDay(time);
		const sums = days.get(`${day} ${charge.model}`) ?? noDaySums(day, charge.model);
		days.set(`${day} ${charge.model}`, sums);
		addCharge(sums, charge);
	});
	return {
		header,
		days: [...days.values()],
		keys: Float64Array.from(keys),
		copies: Uint32Array.from(copies),
		titleAt: places.name ?? places.ownWords ?? places.firstWords,
		skippedLines,
	};
}
