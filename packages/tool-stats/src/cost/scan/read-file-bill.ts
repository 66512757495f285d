// Adds up one session file. A bookmark records the state at the file's end, so that only new lines are read next time.
import { statSync } from "node:fs";
import { type Charge, createLedger, type LedgerSnapshot } from "@pi-lean/core/cost/ledger";
import { type LinePlace, signatureUpTo } from "@pi-lean/core/disk";
import {
	firstWordsIn,
	type Header,
	keyOf,
	nameIn,
	type Originals,
	readIntoLedger,
	type SubAgents,
	sessionsNamedBy,
	type ToolPayment,
	watchForToolPayments,
} from "@pi-lean/core/recordings";
import { getOrInsert, localDay } from "@pi-lean/core/text";
import { type Billing, type NotedBilling, noteBillingIn, notedBillingOf } from "../../billing/billing.ts";
import { addCharge, type DaySums, noDaySums } from "./sums.ts";

/** The cache stores this, so it must not hold any text of the conversation. */
export interface FileBill {
	header: Header;
	/** Leaves out the payments that were copied from an earlier file. */
	days: DaySums[];
	/** Two numbers for each payment, in the order of the file. See `keyOf`. */
	keys: Float64Array;
	/** The indices of the payments that a fork or clone copied from an earlier file. */
	copies: Uint32Array;
	/** By a payment's index: what remains of a tool's payment after its sub-agents' own payments are taken off. */
	toolChargesLeft: Map<number, Charge | undefined>;
	/** Set if a tool reported a payment: the sessions that its results name, and the sub-agent files that were found. */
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
	/** `index` is the payment's place among all those of the file. */
	toolPayments: (ToolPayment & { index: number; billing?: Billing })[];
	lastReply: { time: number };
	keys: number[];
	copies: number[];
	/** The entries that the title may come from. `name` is the one that the user gave the session. */
	titles: Partial<Record<"name" | "firstPrompt" | "latestPrompt" | "promptOfFirstPayment", LinePlace>>;
	skippedLines: number;
	/** The file ends in a part of a line, which starts at `end`. */
	isUnfinished: boolean;
	lastTime: number;
}

export const hasOnlyGrown = (path: string, { end, signature }: Bookmark): boolean =>
	statSync(path).size > end && signatureUpTo(path, end) === signature;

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

function addToDay(days: Bookmark["days"], charge: Charge, time: number, billing: Billing | undefined): void {
	const day = localDay(time);
	const key = `${day} ${charge.model} ${billing}`;
	const sums = getOrInsert(days, key, () => noDaySums(day, charge.model, billing));
	addCharge(sums, charge);
}

/**
 * Reads from the bookmark to the file's end, and returns the new bookmark. The old one is changed, and cannot be used
 * again. Throws if the ledger lacks the state of an entry's parent: a bookmark has only the latest entries' states, as
 * has a ledger that `dropsOldStates`. `originals` has the keys of the payments in earlier files.
 */
export async function readToEnd(
	path: string,
	bookmark: Bookmark,
	{
		originals,
		onRead,
		dropsOldStates,
	}: { originals: Originals; onRead(offset: number): void; dropsOldStates: boolean },
): Promise<Bookmark> {
	const { days, keys, copies, titles, toolPayments } = bookmark;
	const ledger = createLedger(bookmark.ledger, { dropsOldStates });
	const toolPaymentIn = watchForToolPayments(bookmark.lastReply);
	const read = await readIntoLedger(path, bookmark.end, ledger, ({ charge, time }, entry, place) => {
		onRead(place[0]);
		bookmark.lastTime = time;
		noteBillingIn(entry, bookmark.billing);
		const name = nameIn(entry);
		if (name !== undefined) titles.name = name ? place : undefined;
		if (!titles.promptOfFirstPayment && firstWordsIn(entry)) titles.latestPrompt = place;
		titles.firstPrompt ??= titles.latestPrompt;
		const toolPayment = toolPaymentIn(entry, time, charge);
		if (!charge) return;
		const key = keyOf(entry, charge);
		const index = keys.length / key.length;
		keys.push(...key);
		if (originals.has(...key)) return void copies.push(index);
		// A fork starts with its parent's prompts. So its title is the last prompt before its own first payment.
		titles.promptOfFirstPayment ??= copies.length > 0 ? titles.latestPrompt : titles.firstPrompt;
		const billing = notedBillingOf(charge.model, bookmark.billing);
		if (toolPayment) toolPayments.push({ ...toolPayment, index, billing });
		else addToDay(days, charge, time, billing);
	});
	const skippedLines = bookmark.skippedLines + read.skippedLines;
	return { ...bookmark, ...read, skippedLines, signature: signatureUpTo(path, read.end), ledger: ledger.snapshot() };
}

/** Adds the tools' payments to the bookmark's sums, so the bookmark must be saved first. */
export async function billOf(
	path: string,
	header: Header,
	bookmark: Bookmark,
	subAgents: SubAgents,
): Promise<FileBill> {
	const { days, toolPayments, titles } = bookmark;
	const toolChargesLeft: FileBill["toolChargesLeft"] = new Map();
	const chargesLeft = await subAgents.chargesLeft(path, toolPayments);
	for (const [at, { charge, time, index, billing }] of toolPayments.entries()) {
		const left = chargesLeft[at];
		if (left !== charge) toolChargesLeft.set(index, left);
		if (left) addToDay(days, left, time, billing);
	}
	const named = sessionsNamedBy(toolPayments);
	return {
		header,
		days: [...days.values()],
		keys: Float64Array.from(bookmark.keys),
		copies: Uint32Array.from(bookmark.copies),
		toolChargesLeft,
		subAgents: toolPayments.length > 0 ? { named, files: subAgents.filesOf(path, named) } : undefined,
		titleAt: titles.name ?? titles.promptOfFirstPayment ?? titles.firstPrompt,
		skippedLines: bookmark.skippedLines + Number(bookmark.isUnfinished),
		lastTime: bookmark.lastTime,
	};
}
