// One session file, added up.

import { type Booked, type Charge, createLedger } from "@pi-lean/core/cost/ledger";
import { type LinePlace, readJsonLines } from "@pi-lean/core/disk";
import {
	firstWordsIn,
	type Header,
	keyOf,
	nameIn,
	type Originals,
	type SubAgents,
	type ToolPayment,
	watchForToolPayments,
} from "@pi-lean/core/recordings";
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
	/** By their numbers, the tools' payments that sub-agents' sessions hold too, with any part that those do not. */
	leftOfTools: Map<number, Charge | undefined>;
	/** If a tool has paid: the sessions that the results name, and the sub-agents' files that were in the bill. */
	subAgents?: { named: string[]; files: string[] };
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
	{ originals, subAgents }: { originals: Originals; subAgents: SubAgents },
	onRead: (bytes: number) => void,
): Promise<FileBill> {
	const days = new Map<string, DaySums>();
	const [keys, copies]: [number[], number[]] = [[], []];
	const places: { name?: LinePlace; firstWords?: LinePlace; ownWords?: LinePlace } = {};
	let lastWords: LinePlace | undefined;
	const toolPaymentIn = watchForToolPayments();
	const toolPayments: (ToolPayment & { number: number })[] = [];
	function add(charge: Charge, time: number): void {
		const day = localDay(time);
		const sums = days.get(`${day} ${charge.model}`) ?? noDaySums(day, charge.model);
		days.set(`${day} ${charge.model}`, sums);
		addCharge(sums, charge);
	}
	const skippedLines = await readBooked(path, header, ({ charge, time }, entry, place) => {
		onRead(place[0]);
		const name = nameIn(entry);
		if (name !== undefined) places.name = name ? place : undefined;
		if (!places.ownWords && firstWordsIn(entry)) lastWords = place;
		places.firstWords ??= lastWords;
		const toolPayment = toolPaymentIn(entry, time, charge);
		if (!charge) return;
		const key = keyOf(entry, charge);
		const number = keys.push(...key) / 2 - 1;
		if (originals.has(...key)) return void copies.push(number);
		// A fork starts with its parent's words. Those that led to its own first payment tell the two apart.
		places.ownWords ??= copies.length > 0 ? lastWords : places.firstWords;
		if (toolPayment) toolPayments.push({ ...toolPayment, number });
		else add(charge, time);
	});
	const leftOfTools: FileBill["leftOfTools"] = new Map();
	const chargesLeft = await subAgents.chargesLeft(path, toolPayments);
	for (const [at, { charge, time, number }] of toolPayments.entries()) {
		const left = chargesLeft[at];
		if (left !== charge) leftOfTools.set(number, left);
		if (left) add(left, time);
	}
	const named = toolPayments.flatMap((payment) => payment.named.map((session) => session.path));
	return {
		header,
		days: [...days.values()],
		keys: Float64Array.from(keys),
		copies: Uint32Array.from(copies),
		leftOfTools,
		subAgents: toolPayments.length > 0 ? { named, files: subAgents.filesOf(path, named) } : undefined,
		titleAt: places.name ?? places.ownWords ?? places.firstWords,
		skippedLines,
	};
}
