// One session file, added up. Reading can stop at the file's end and go on from there once the file has grown.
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
	/** The time of the last entry. */
	lastTime: number;
}

/** All that is known of a file up to the byte offset `end`. It is plain data, and is saved as the file's bookmark. */
export interface Progress {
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
	/** The entries that the session could be called after. */
	titles: { name?: LinePlace; firstWords?: LinePlace; ownWords?: LinePlace; lastWords?: LinePlace };
	skippedLines: number;
	/** The file ends in a part of a line, which starts at `end`. */
	isUnfinished: boolean;
	lastTime: number;
}

/** pi only appends to a session, or else writes it anew, which moves or changes the bytes at one end or the other. */
function signatureOf(path: string, end: number): string {
	const length = Math.min(end, SAMPLE_BYTES);
	const samples = [0, end - length].map((start) => readBytesAt(path, [start, length]).toString("latin1"));
	return hashText([statSync(path).ino, ...samples].join(" "));
}

export const hasOnlyGrown = (path: string, { end, signature }: Progress): boolean =>
	statSync(path).size > end && signatureOf(path, end) === signature;

export const nothingRead = ({ startedAt }: Header): Progress => ({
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

function addToDay(days: Progress["days"], charge: Charge, time: number, billing: Billing | undefined): void {
	const day = localDay(time);
	const key = `${day} ${charge.model} ${billing}`;
	const sums = days.get(key) ?? noDaySums(day, charge.model, billing);
	days.set(key, sums);
	addCharge(sums, charge);
}

/** Reads on to the file's end, and uses `progress` up. Throws if an entry goes back further than its ledger reaches. */
export async function readOn(
	path: string,
	progress: Progress,
	{ originals, onRead, forgets }: { originals: Originals; onRead(offset: number): void; forgets: boolean },
): Promise<Progress> {
	const { days, keys, copies, titles, toolPayments } = progress;
	const ledger = createLedger(progress.ledger, { forgets });
	const toolPaymentIn = watchForToolPayments(progress.lastReply);
	const read = await readIntoLedger(path, progress.end, ledger, ({ charge, time }, entry, place) => {
		onRead(place[0]);
		progress.lastTime = time;
		noteBillingIn(entry, progress.billing);
		const name = nameIn(entry);
		if (name !== undefined) titles.name = name ? place : undefined;
		if (!titles.ownWords && firstWordsIn(entry)) titles.lastWords = place;
		titles.firstWords ??= titles.lastWords;
		const toolPayment = toolPaymentIn(entry, time, charge);
		if (!charge) return;
		const key = keyOf(entry, charge);
		const number = keys.push(...key) / 2 - 1;
		if (originals.has(...key)) return void copies.push(number);
		// A fork starts with its parent's words. Those that led to its own first payment tell the two apart.
		titles.ownWords ??= copies.length > 0 ? titles.lastWords : titles.firstWords;
		const billing = notedBillingOf(charge.model, progress.billing);
		if (toolPayment) toolPayments.push({ ...toolPayment, number, billing });
		else addToDay(days, charge, time, billing);
	});
	const skippedLines = progress.skippedLines + read.skippedLines;
	return { ...progress, ...read, skippedLines, signature: signatureOf(path, read.end), ledger: ledger.snapshot() };
}

export async function billOf(
	path: string,
	header: Header,
	progress: Progress,
	subAgents: SubAgents,
): Promise<FileBill> {
	const { toolPayments, titles } = progress;
	const days = toolPayments.length > 0 ? structuredClone(progress.days) : progress.days;
	const leftOfTools: FileBill["leftOfTools"] = new Map();
	const chargesLeft = await subAgents.chargesLeft(path, toolPayments);
	for (const [at, { charge, time, number, billing }] of toolPayments.entries()) {
		const left = chargesLeft[at];
		if (left !== charge) leftOfTools.set(number, left);
		if (left) addToDay(days, left, time, billing);
	}
	const named = toolPayments.flatMap((payment) => payment.named.map((session) => session.path));
	return {
		header,
		days: [...days.values()],
		keys: Float64Array.from(progress.keys),
		copies: Uint32Array.from(progress.copies),
		leftOfTools,
		subAgents: toolPayments.length > 0 ? { named, files: subAgents.filesOf(path, named) } : undefined,
		titleAt: titles.name ?? titles.ownWords ?? titles.firstWords,
		skippedLines: progress.skippedLines + Number(progress.isUnfinished),
		lastTime: progress.lastTime,
	};
}
