// The journal holds the spending of all pi processes. Each process appends its payments to one file per month, and
// reads only what has been appended since it last read. So a total costs one `stat`, however many sessions there are.
import { mkdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { appendJsonLines, readJsonLines } from "@pi-lean/core/disk";
import { fieldsOf, getOrInsert, groupBy, localDay, messageOf, parsedAs } from "@pi-lean/core/text";
import { dataPath } from "../../agent-files.ts";
import type { Billing } from "../../billing/billing.ts";
import { type BookmarkRecord, JournalRecord, type PaymentRecord } from "./records.ts";

/** What one conversation spent in one project on one local day. */
type DailySpending = Record<Billing, number> & { day: number; project: string; conversation: string };

const emptyContents = () => ({
	paymentKeys: new Set<string>(),
	spending: new Map<string, DailySpending>(),
	/** The models that have cost money, whatever their list price. */
	paidModels: new Set<string>(),
	ofOutsideSubAgents: [] as PaymentRecord[],
	bookmarks: new Map<string, BookmarkRecord>(),
	/** At `time`, all session files that had changed after `since` were read. */
	scans: [] as { time: number; since: number }[],
	/** How far the user has let spending go beyond a cap, by the cap's id. */
	allowances: new Map<string, { dollars: number; time: number }>(),
	warnedCaps: new Set<string>(),
});
type Contents = ReturnType<typeof emptyContents>;

function addPayment(contents: Contents, payment: PaymentRecord): void {
	const { key, time, project, conversation } = payment;
	if (contents.paymentKeys.has(key)) return;
	contents.paymentKeys.add(key);
	contents.paidModels.add(payment.model);
	if (payment.isOfOutsideSubAgent) contents.ofOutsideSubAgents.push(payment);
	const day = localDay(time);
	const spendingKey = `${day}\n${project}\n${conversation}`;
	const nothingYet = () => ({ day, project, conversation, charged: 0, subscription: 0 });
	getOrInsert(contents.spending, spendingKey, nothingYet)[payment.billing] += payment.dollars;
}

/** Adding a record twice changes no total, so a process can read back its own lines. */
function addRecord(contents: Contents, record: JournalRecord): void {
	if (record.type === "payment") addPayment(contents, record);
	else if (record.type === "bookmark") contents.bookmarks.set(record.path, record);
	else if (record.type === "scan") contents.scans.push(record);
	else if (record.type === "warning") contents.warnedCaps.add(record.cap);
	else if (record.time >= (contents.allowances.get(record.cap)?.time ?? 0)) contents.allowances.set(record.cap, record);
}

/** Months are in UTC, so that processes in different time zones use the same file. */
const monthOf = (time: number): string => new Date(time).toISOString().slice(0, "2026-12".length);

function monthsSince(since: number): string[] {
	const months: string[] = [];
	const date = new Date(`${monthOf(Math.min(since, Date.now()))}-01`);
	for (; date.getTime() <= Date.now(); date.setUTCMonth(date.getUTCMonth() + 1)) months.push(monthOf(date.getTime()));
	return months;
}

export function openJournal(agentFolder: string) {
	const folder = dataPath(agentFolder, "spending");
	const pathOf = (month: string) => join(folder, `${month}.jsonl`);
	let contents = emptyContents();
	/** By path: how far each file has been read. */
	const positions = new Map<string, { end: number; inode: number }>();
	let writeProblem: string | undefined;
	let lastRefresh = Promise.resolve();

	/** Returns false if the file was deleted, replaced or shortened since the last read. */
	async function readNewLines(path: string): Promise<boolean> {
		const stats = statSync(path, { throwIfNoEntry: false });
		const position = positions.get(path);
		if (!stats) return !position;
		if (position && (position.inode !== stats.ino || stats.size < position.end)) return false;
		if (stats.size === position?.end) return true;
		// A line that is damaged is passed over. The next scan of the session files finds its payment.
		const { end } = await readJsonLines(path, position?.end ?? 0, (line) => {
			const record = fieldsOf(line).version === 1 && parsedAs(JournalRecord, line);
			if (record) addRecord(contents, record);
		});
		positions.set(path, { end, inode: stats.ino });
		return true;
	}

	async function readMonths(since: number): Promise<void> {
		for (const path of monthsSince(since).map(pathOf)) {
			const isIntact = await readNewLines(path).catch((error: unknown) => {
				throw new Error(`${path} cannot be read: ${messageOf(error)}`);
			});
			if (isIntact) continue;
			// Forgetting the scans as well makes the next check rebuild the journal from the session files.
			contents = emptyContents();
			positions.clear();
			return readMonths(since);
		}
	}

	/** Catches up with the other processes. Throws an error that names the file. */
	function refresh(since: number): Promise<void> {
		// Calls take turns, so that a long file is not read twice at once.
		const read = () => readMonths(since);
		lastRefresh = lastRefresh.then(read, read);
		return lastRefresh;
	}

	/** If the records cannot be written, they still count in this process. */
	function add(records: JournalRecord[]): void {
		const fresh = records.filter((record) => record.type !== "payment" || !contents.paymentKeys.has(record.key));
		for (const record of fresh) addRecord(contents, record);
		const lines = fresh.map((record) => ({ version: 1, ...record }));
		const byMonth = groupBy(lines, (line) => monthOf(line.type === "payment" ? line.time : Date.now()));
		try {
			if (fresh.length > 0) mkdirSync(folder, { recursive: true });
			for (const [month, ofMonth] of byMonth) appendJsonLines(pathOf(month), ofMonth);
		} catch (error) {
			writeProblem = `${folder} cannot be written: ${messageOf(error)}`;
		}
	}

	return { refresh, add, contents: (): Contents => contents, writeProblem: () => writeProblem };
}

export type Journal = ReturnType<typeof openJournal>;
