// Adds up one session file. A bookmark records the state at the file's end, so that only new lines are read next time.
import { statSync } from "node:fs";
import {
	type Charge,
	createLedger,
	type Ledger,
	type LedgerEntry,
	type LedgerSnapshot,
} from "@pi-lean/core/cost/ledger";
import { type LinePlace, readBytesAt, readJsonLines } from "@pi-lean/core/disk";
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
import { fieldsOf, hashText, localDay } from "@pi-lean/core/text";
import { type Billing, type NotedBilling, noteBillingIn, notedBillingOf } from "../../billing/billing.ts";
import { addCharge, type DaySums, noDaySums } from "./sums.ts";

const SAMPLE_BYTES = 4096;

/** The cache stores this, so it must not hold any text of the conversation. */
export interface FileBill {
	header: Header;
	/** Leaves out the payments that were copied from an earlier file. */
	days: DaySums[];
	/** Two numbers for each payment, in the order of the file. See `keyOf`. */
	keys: Float64Array;
	/** The indices of the payments that are copies. */
	copies: Uint32Array;
	/** By a payment's index: what remains of a tool's payment after its sub-agents' own payments are taken off. */
	toolChargesLeft: Map<number, Charge | undefined>;
	/** If a tool has paid: the sessions that the results name, and the sub-agents' files that were in the bill. */
	subAgents?: { named: string[]; files: string[] };
	/** Where the entry with the session's title is in the file. */
	titleAt?: LinePlace;
	skippedLines: number;
	/** The time of the last entry. */
	lastTime: number;
}

/** The state after reading a file up to the byte offset `end`. It is plain data, so that the cache can store it. */
export interface Bookmark {
	end: number;
	/** Tells whether the file still starts with the bytes that were read. */
	signature: string;
	ledger: LedgerSnapshot;
	billing: NotedBilling;
	/** By day, model and billing. Tools' payments are not in these sums, since sub-agents' sessions may hold them too. */
	days: Map<string, DaySums>;
	toolPayments: (ToolPayment & { number: number; billing?: Billing })[];
	lastReply: { time: number };
	keys: number[];
	copies: number[];
	/** The candidates for a title: the user's name for it, and the first, the first uncopied and the latest prompt. */
	titles: { name?: LinePlace; firstWords?: LinePlace; ownWords?: LinePlace; lastWords?: LinePlace };
	skippedLines: number;
	/** The file ends in a part of a line, which starts at `end`. */
	isUnfinished: boolean;
	lastTime: number;
}

/** pi either appends to a session file or rewrites it. A rewrite changes the first bytes, or those just before `end`. */
function signatureOf(path: string, end: number): string {
	const length = Math.min(end, SAMPLE_BYTES);
	const samples = [0, end - length].map((start) => readBytesAt(path, [start, length]).toString("latin1"));
	return hashText([statSync(path).ino, ...samples].join(" "));
}

export const hasOnlyGrown = (path: string, { end, signature }: Bookmark): boolean =>
	statSync(path).size > end && signatureOf(path, end) === signature;

export const bookmarkAtStart = ({ startedAt }: Header): Bookmark => ({
	end: 0,
	signature: "",
	ledger: createLedger(startedAt).snapshot(),
	billing: {},
	days: new Map(),
	toolPayments: [],
	lastReply: { time: 0 },
	keys: [],
	copies: [],
	titles: {},
	skippedLines: 0,
	isUnfinished: false,
	lastTime: startedAt,
});

/** Calls `onEntry` with each entry from the byte offset `start` on, and counts the lines that were no entries. */
export async function readIntoLedger(
	path: string,
	start: number,
	ledger: Ledger,
	onEntry: (booked: LedgerEntry, entry: unknown, place: LinePlace) => void,
) {
	let skippedLines = 0;
	const ending = await readJsonLines(path, start, (entry, place) => {
		const { type } = fieldsOf(entry);
		if (typeof type !== "string") skippedLines++;
		else if (type !== "session") onEntry(ledger.add(entry), entry, place);
	});
	return { ...ending, skippedLines };
}

function addToDay(days: Bookmark["days"], charge: Charge, time: number, billing: Billing | undefined): void {
	const day = localDay(time);
	const key = `${day} ${charge.model} ${billing}`;
	const sums = days.get(key) ?? noDaySums(day, charge.model, billing);
	days.set(key, sums);
	addCharge(sums, charge);
}

/**
 * Reads from the bookmark to the file's end, and returns the new bookmark. The old one is changed, and cannot be used again.
 * Throws if an entry's parent is older than the states that the ledger has kept.
 */
export async function readToEnd(
	path: string,
	bookmark: Bookmark,
	{ originals, onRead, forgets }: { originals: Originals; onRead(offset: number): void; forgets: boolean },
): Promise<Bookmark> {
	const { days, keys, copies, titles, toolPayments } = bookmark;
	const ledger = createLedger(bookmark.ledger, { forgets });
	const toolPaymentIn = watchForToolPayments(bookmark.lastReply);
	const read = await readIntoLedger(path, bookmark.end, ledger, ({ charge, time }, entry, place) => {
		onRead(place[0]);
		bookmark.lastTime = time;
		noteBillingIn(entry, bookmark.billing);
		const name = nameIn(entry);
		if (name !== undefined) titles.name = name ? place : undefined;
		if (!titles.ownWords && firstWordsIn(entry)) titles.lastWords = place;
		titles.firstWords ??= titles.lastWords;
		const toolPayment = toolPaymentIn(entry, time, charge);
		if (!charge) return;
		const key = keyOf(entry, charge);
		const number = keys.push(...key) / 2 - 1;
		if (originals.has(...key)) return void copies.push(number);
		// A fork starts with its parent's prompts. So its title is the last prompt before its own first payment.
		titles.ownWords ??= copies.length > 0 ? titles.lastWords : titles.firstWords;
		const billing = notedBillingOf(charge.model, bookmark.billing);
		if (toolPayment) toolPayments.push({ ...toolPayment, number, billing });
		else addToDay(days, charge, time, billing);
	});
	const skippedLines = bookmark.skippedLines + read.skippedLines;
	return { ...bookmark, ...read, skippedLines, signature: signatureOf(path, read.end), ledger: ledger.snapshot() };
}

export async function billOf(
	path: string,
	header: Header,
	bookmark: Bookmark,
	subAgents: SubAgents,
): Promise<FileBill> {
	const { toolPayments, titles } = bookmark;
	const days = toolPayments.length > 0 ? structuredClone(bookmark.days) : bookmark.days;
	const toolChargesLeft: FileBill["toolChargesLeft"] = new Map();
	const chargesLeft = await subAgents.chargesLeft(path, toolPayments);
	for (const [at, { charge, time, number, billing }] of toolPayments.entries()) {
		const left = chargesLeft[at];
		if (left !== charge) toolChargesLeft.set(number, left);
		if (left) addToDay(days, left, time, billing);
	}
	const named = toolPayments.flatMap((payment) => payment.named.map((session) => session.path));
	return {
		header,
		days: [...days.values()],
		keys: Float64Array.from(bookmark.keys),
		copies: Uint32Array.from(bookmark.copies),
		toolChargesLeft,
		subAgents: toolPayments.length > 0 ? { named, files: subAgents.filesOf(path, named) } : undefined,
		titleAt: titles.name ?? titles.ownWords ?? titles.firstWords,
		skippedLines: bookmark.skippedLines + Number(bookmark.isUnfinished),
		lastTime: bookmark.lastTime,
	};
}
