// Every payment of one session, in the order of its file.
import { type Charge, createLedger } from "@pi-lean/core/cost/ledger";
import { readIntoLedger } from "@pi-lean/core/recordings";
import type { FileBill } from "./read-file-bill.ts";

export interface SessionPayment extends Charge {
	time: number;
	/** Set if the payment counts in another session: the one that this was copied from, or a sub-agent's own. */
	countsIn?: "original" | "sub-agent";
	/** The conversation went back to an earlier point since the payment before. */
	startsBranch: boolean;
}

export async function readPayments(
	path: string,
	{ header, copies, toolChargesLeft }: Pick<FileBill, "header" | "copies" | "toolChargesLeft">,
): Promise<SessionPayment[]> {
	const payments: SessionPayment[] = [];
	const copied = new Set(copies);
	let hasBranched = false;
	await readIntoLedger(path, 0, createLedger(header.startedAt), ({ charge, time, startsBranch }) => {
		hasBranched ||= startsBranch && payments.length > 0;
		if (!charge) return;
		const index = payments.length;
		// A tool's charge can include its sub-agents' payments, which are taken off since their own sessions count them.
		const chargeLeft = toolChargesLeft.get(index);
		const isAllInSubAgents = toolChargesLeft.has(index) && !chargeLeft;
		const countsIn = copied.has(index) ? "original" : isAllInSubAgents ? "sub-agent" : undefined;
		payments.push({ ...(chargeLeft ?? charge), time, countsIn, startsBranch: hasBranched });
		hasBranched = false;
	});
	return payments;
}
