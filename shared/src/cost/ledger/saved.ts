// The one figure for what pi-lean saved: what a session's requests would have cost without it, less what they cost.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import type { SavingSource } from "../../session/index.ts";
import { formatDollars, shortCount } from "../../text/index.ts";
import type { Charge } from "./charge.ts";
import { createLedger, type Ledger } from "./ledger.ts";

/** Either amount can be negative. */
export interface Saved {
	/** Dollars, on models with prices. */
	cost: number;
	/** Input tokens' worth, on models without prices. */
	tokens: number;
}

/** A re-read or recall, with the source whose saving it reduces. `at` is the index of its entry. */
type TakenBack = SavingSource & { tokens: number; at: number };

/** pi-bulk-read's part. `turns` counts replies with both edits and a check. `turnsCost` prices the turns avoided. */
export interface BulkReadSaving {
	saved: Saved;
	turns: number;
	turnsCost: Saved;
}

export interface SessionSaving extends Saved {
	bulkRead: BulkReadSaving;
	/** The tokens that pi-smart-reader and pi-bulk-read now keep out of the context, if they have acted. */
	keptOut?: number;
	takenBack: TakenBack[];
}

type Session = Pick<ExtensionContext["sessionManager"], "getEntries" | "getLeafId">;

/** A session's saving over its first `entryCount` entries, of which `lastEntry` is the last. */
interface RunningTotal extends SessionSaving {
	ledger: Ledger;
	entryCount: number;
	lastEntry?: object;
}

const runningTotals = new WeakMap<Session, RunningTotal>();

export function addSaved(total: Saved, { saved, payment }: Charge): void {
	total[payment.isPriced ? "cost" : "tokens"] += saved;
}

function emptyTotal(): RunningTotal {
	const bulkRead = { saved: { cost: 0, tokens: 0 }, turns: 0, turnsCost: { cost: 0, tokens: 0 } };
	return { cost: 0, tokens: 0, bulkRead, takenBack: [], ledger: createLedger(), entryCount: 0 };
}

function addBulkReadSaving(total: BulkReadSaving, { bulkRead, payment }: Charge): void {
	const unit = payment.isPriced ? "cost" : "tokens";
	total.saved[unit] += bulkRead?.saved ?? 0;
	if (bulkRead?.avoidedTurnCost === undefined) return;
	total.turns++;
	total.turnsCost[unit] += bulkRead.avoidedTurnCost;
}

/** The figure covers every branch, like pi's own total. Each call reads only the entries that are new. */
export function savedIn(session: Session): SessionSaving {
	const entries = session.getEntries();
	const known = runningTotals.get(session);
	const hasOnlyGrown = known && entries[known.entryCount - 1] === known.lastEntry;
	const state = hasOnlyGrown ? known : emptyTotal();
	runningTotals.set(session, state);
	for (const entry of entries.slice(state.entryCount)) {
		const { charge, effects } = state.ledger.add(entry);
		if (charge) {
			addSaved(state, charge);
			addBulkReadSaving(state.bulkRead, charge);
		}
		for (const { source, takenBack } of effects)
			if (takenBack) state.takenBack.push({ ...source, tokens: takenBack, at: state.entryCount });
		state.entryCount++;
		state.lastEntry = entry;
	}
	const { cost, tokens, takenBack, ledger } = state;
	const bulkRead = structuredClone(state.bulkRead);
	return { cost, tokens, takenBack, bulkRead, keptOut: ledger.keptOutAfter(session.getLeafId() ?? "") };
}

/** Every conversation starts with a tiny loss, for the declarations of pi-lean's tools, which is not worth showing. */
const LEAST_SHOWN_LOSS = { cost: 0.01, tokens: 3000 };
const LEAST_SHOWN_GAIN = { cost: 0.0005, tokens: 1 };

/** Whether the figure is too small to be shown. */
export const isTooSmallToShow = (saved: Saved): boolean =>
	(["cost", "tokens"] as const).every(
		(unit) => saved[unit] > -LEAST_SHOWN_LOSS[unit] && saved[unit] < LEAST_SHOWN_GAIN[unit],
	);

/** The same words wherever it is shown: `$1.20`, `-$0.02`, or `35k tokens` for models without prices. */
export function formatSaved({ cost, tokens }: Saved): string {
	const inTokens = `${shortCount(Math.round(tokens) || 0)} tokens`;
	if (tokens === 0) return formatDollars(cost);
	return cost === 0 ? inTokens : `${formatDollars(cost)} and ${inTokens}`;
}

/** `saved $1.20`, or `cost $0.02 extra` for a loss. */
export function describeSaving(saved: Saved): string {
	const isLoss = saved.cost <= 0 && saved.tokens <= 0;
	return isLoss
		? `cost ${formatSaved({ cost: -saved.cost, tokens: -saved.tokens })} extra`
		: `saved ${formatSaved(saved)}`;
}

export const SAVED_MEANS = "an estimate, after cache misses, re-reads, recalls and pi-lean's own tools";
