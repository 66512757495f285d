// Turns a session's entries into the journal's payments. The entries come from pi or from a file, with the same result.
import { basename } from "node:path";
import { dollarsOf, paymentOf } from "@pi-lean/core/cost";
import type { Charge } from "@pi-lean/core/cost/ledger";
import {
	conversationFileOf,
	type SubAgents,
	sessionsNamedBy,
	type ToolPayment,
	watchForToolPayments,
} from "@pi-lean/core/recordings";
import { fieldsOf, hashText, sum, timeIn } from "@pi-lean/core/text";
import { type Billing, noteBillingIn, notedBillingOf } from "../../billing/billing.ts";
import type { Journal } from "./journal.ts";
import type { PaymentRecord, ReadingState } from "./records.ts";

interface PaymentSource extends Pick<PaymentRecord, "project" | "conversation" | "isOfOutsideSubAgent"> {
	/** Entries from before this time were copied from the session that this one is a fork of, and count there. */
	startedAt: number;
	/** For a payment whose billing the session has not noted. */
	guessBilling(model: string): Billing;
}

/** The file's name identifies a conversation even after it has been moved. */
export const conversationNameOf = (sessionFile: string): string => basename(conversationFileOf(sessionFile), ".jsonl");

export const startOfSession = (model = "unknown"): ReadingState => ({ model, lastReply: { time: 0 }, billing: {} });

/** `state` is updated with each entry. */
export function collectPayments(source: PaymentSource, state: ReadingState) {
	const { startedAt, guessBilling, ...origin } = source;
	const toolPaymentIn = watchForToolPayments(state.lastReply);
	const payments: PaymentRecord[] = [];
	const recordsOfTools = new Map<ToolPayment, PaymentRecord>();
	return {
		/** All payments but those of tools. */
		payments,
		add(entry: unknown): void {
			noteBillingIn(entry, state.billing);
			const fields = fieldsOf(entry);
			const { role, provider, model: id, usage } = fields.type === "message" ? fieldsOf(fields.message) : fields;
			// A summary or a tool's result names no model, so the conversation's model is assumed.
			const model = typeof provider === "string" && typeof id === "string" ? `${provider}/${id}` : state.model;
			if (role === "assistant") state.model = model;
			const time = Math.min(timeIn(fields.timestamp) ?? 0, Date.now());
			const payment = time >= startedAt ? paymentOf(usage) : undefined;
			const charge: Charge | undefined = payment && { kind: "other", model, payment, causes: [], saved: 0 };
			const toolPayment = toolPaymentIn(entry, time, charge);
			if (!payment?.isPriced) return;
			const dollars = dollarsOf(payment);
			const key = hashText(JSON.stringify([fields.id, fields.timestamp, payment.tokens]));
			const billing = notedBillingOf(model, state.billing) ?? guessBilling(model);
			const record: PaymentRecord = { type: "payment", key, time, dollars, billing, model, ...origin };
			if (toolPayment) recordsOfTools.set(toolPayment, record);
			else payments.push(record);
		},
		hasToolPayments: (): boolean => recordsOfTools.size > 0,
		/** The sessions of sub-agents that the tools' results name. */
		namedFiles: (): string[] => sessionsNamedBy([...recordsOfTools.keys()]).filter((path) => path.endsWith(".jsonl")),
		/** The tools' payments, minus the sub-agent spending already counted from session files or in the journal. */
		async toolPayments(sessionFile: string, subAgents: SubAgents, journal: Journal): Promise<PaymentRecord[]> {
			const chargesLeft = await subAgents.chargesLeft(sessionFile, [...recordsOfTools.keys()]);
			return [...recordsOfTools].map(([{ calledAt }, record], at) => {
				const notInSessions = chargesLeft[at]?.payment;
				const isDuringCall = ({ conversation, time }: PaymentRecord) =>
					conversation === record.conversation && time >= calledAt && time <= record.time;
				const inJournal = journal.contents().ofOutsideSubAgents.filter(isDuringCall);
				const notInJournal = record.dollars - sum(inJournal.map(({ dollars }) => dollars));
				// The same sub-agent may be both in the journal and among the sessions, so only the larger share is taken off.
				const dollars = Math.min(notInSessions ? dollarsOf(notInSessions) : 0, notInJournal);
				return { ...record, dollars: Math.max(0, dollars) };
			});
		},
	};
}
