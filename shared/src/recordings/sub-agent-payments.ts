// A tool that runs sub-agents reports their cost as its own usage, and their session files hold the same payments in
// more detail. To avoid counting twice, the tool's payment counts only where the sub-agent's file is not among those
// being added up (the "bill").
import { sep } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { once } from "es-toolkit";
import { type ByKind, byKind, dollarsOf, paymentOf, totalOf } from "../cost/index.ts";
import type { Charge } from "../cost/ledger/index.ts";
import { readJsonLines, realPathOrSelf } from "../disk/index.ts";
import { fieldsOf, groupBy, recordsIn, sum, timeIn } from "../text/index.ts";
import { readHeader } from "./header.ts";
import { subAgentFolderOf } from "./sub-agent-files.ts";

interface AmountPaid {
	tokens: ByKind;
	dollars: number;
}

/** A tool's result that carries a payment. */
export interface ToolPayment {
	charge: Charge;
	/** The times of the reply that made the call, and of the result. */
	calledAt: number;
	time: number;
	/** The sessions that the result's details name, with the amount that the result gives for each. */
	named: { path: string; paid?: AmountPaid }[];
}

interface PaidReply extends AmountPaid {
	time: number;
	file: string;
}

function amountOf(usage: unknown): AmountPaid | undefined {
	// pi-subagents gives the cost of each child as a plain number.
	const { cost } = fieldsOf(usage);
	const payment = paymentOf(typeof cost === "number" ? { ...fieldsOf(usage), cost: { total: cost } } : usage);
	return payment && { tokens: payment.tokens, dollars: dollarsOf(payment) };
}

const tokensOf = (amounts: readonly AmountPaid[]) => byKind((kind) => sum(amounts.map(({ tokens }) => tokens[kind])));

/** A call that waited for children in the background has their results under `completions`. */
function sessionsNamedIn(details: unknown): ToolPayment["named"] {
	const holders = [details, ...recordsIn(fieldsOf(details).completions)];
	const results = holders.flatMap((holder) => recordsIn(fieldsOf(holder).results));
	return (results.length > 0 ? results : [details]).flatMap((result) => {
		const { sessionFile, usage } = fieldsOf(result);
		return typeof sessionFile === "string" ? { path: sessionFile, paid: amountOf(usage) } : [];
	});
}

export const sessionsNamedBy = (payments: readonly ToolPayment[]): string[] =>
	payments.flatMap(({ named }) => named.map(({ path }) => path));

/**
 * Returns a function that picks the tools' payments out of a session's entries, which it must get in order. It keeps
 * `lastReply` up to date, so a stored one lets it go on with a file that was partly read.
 */
export function watchForToolPayments(lastReply = { time: 0 }) {
	return (entry: unknown, time: number, charge: Charge | undefined): ToolPayment | undefined => {
		const { role, details } = fieldsOf(fieldsOf(entry).message);
		if (role === "assistant") lastReply.time = time;
		if (role !== "toolResult" || !charge) return undefined;
		return { charge, calledAt: lastReply.time, time, named: sessionsNamedIn(details) };
	};
}

/** The replies that a sub-agent paid for. Replies from before its session began are copies of its parent's. */
async function readReplies(file: string): Promise<PaidReply[]> {
	const replies: PaidReply[] = [];
	const header = readHeader(file);
	if (!header) return [];
	await readJsonLines(file, 0, (entry) => {
		const { timestamp, message } = fieldsOf(entry);
		const time = timeIn(timestamp) ?? 0;
		const paid = fieldsOf(message).role === "assistant" && amountOf(fieldsOf(message).usage);
		if (paid && time >= header.startedAt) replies.push({ ...paid, time, file });
	});
	return replies;
}

/**
 * For a result that does not say what each child paid: whether the replies of one child, of one launch or of all
 * children add up to exactly its tokens. A looser match could wrongly remove a payment that the tool made itself.
 */
function isSumOfReplies({ charge, calledAt, time }: ToolPayment, replies: PaidReply[], folder: string): boolean {
	const finished = replies.filter((reply) => reply.time <= time);
	const duringCall = finished.filter((reply) => reply.time >= calledAt);
	// The children of one launch share a folder under the parent's.
	const launchOf = ({ file }: PaidReply) => (file.startsWith(folder) ? file.slice(folder.length).split(sep)[0] : file);
	const groups = [duringCall, finished].flatMap((all) => [
		all,
		...groupBy(all, launchOf).values(),
		...groupBy(all, ({ file }) => file).values(),
	]);
	const { tokens } = charge.payment;
	return totalOf(tokens) > 0 && groups.some((group) => isDeepStrictEqual(tokensOf(group), tokens));
}

/** The charge minus what sub-agents' sessions have counted already. Undefined if no tokens are left. */
function chargeLess(charge: Charge, alreadyCounted: AmountPaid[]): Charge | undefined {
	const countedTokens = tokensOf(alreadyCounted);
	const total = dollarsOf(charge.payment) - sum(alreadyCounted.map(({ dollars }) => dollars));
	// `paymentOf` takes a negative amount as zero.
	const payment = paymentOf({
		...byKind((kind) => charge.payment.tokens[kind] - countedTokens[kind]),
		cost: { total },
	});
	if (!payment || totalOf(payment.tokens) === 0) return undefined;
	const amounts = { tokens: totalOf(payment.tokens), cost: totalOf(payment.cost) };
	return { ...charge, payment, causes: charge.causes.map((cause) => ({ ...cause, ...amounts })) };
}

export type SubAgents = ReturnType<typeof subAgentsAmong>;

/** `files` are all the session files of the bill. */
export function subAgentsAmong(files: readonly string[]) {
	const allRealFiles = once(() => new Set(files.map(realPathOrSelf)));
	const isInBill = (path: string) => allRealFiles().has(realPathOrSelf(path));
	const folderOf = (parent: string) => subAgentFolderOf(realPathOrSelf(parent)) + sep;

	/** The files of the bill that lie under this session's folder, or that are among the named ones. */
	function filesOf(parent: string, named: readonly string[]): string[] {
		const folder = folderOf(parent);
		const inFolder = [...allRealFiles()].filter((file) => file.startsWith(folder));
		return [...new Set([...inFolder, ...named.filter(isInBill).map(realPathOrSelf)])];
	}
	/** For each of a session's tool payments, the share that no sub-agent's session holds, if there is any. */
	async function chargesLeft(parent: string, payments: readonly ToolPayment[]): Promise<(Charge | undefined)[]> {
		let replies: PaidReply[] | undefined;
		async function chargeLeft(payment: ToolPayment): Promise<Charge | undefined> {
			const alreadyCounted = payment.named.flatMap(({ path, paid }) => (paid && isInBill(path) ? paid : []));
			if (alreadyCounted.length > 0) return chargeLess(payment.charge, alreadyCounted);
			if (!replies) {
				replies = [];
				const named = sessionsNamedBy(payments);
				// A file that cannot be read is not in the bill, and is reported there.
				for (const file of filesOf(parent, named)) replies = replies.concat(await readReplies(file).catch(() => []));
			}
			return isSumOfReplies(payment, replies, folderOf(parent)) ? undefined : payment.charge;
		}
		const left: (Charge | undefined)[] = [];
		for (const payment of payments) left.push(await chargeLeft(payment));
		return left;
	}
	return { filesOf, chargesLeft };
}
