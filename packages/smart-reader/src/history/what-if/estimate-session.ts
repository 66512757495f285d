// What one recorded session cost, and what it would have cost with folding.
import { cacheRulesFor, dollarsOf, type Prices, pricesIn, sentOf } from "@pi-lean/core/cost";
import { addSaved, type Charge, type Saved } from "@pi-lean/core/cost/ledger";
import { groupBy, sum } from "@pi-lean/core/text";
import type { Config } from "../../state/config.ts";
import type { Recorded, Recording } from "./read-recording.ts";
import { replayStretch, type Tier } from "./replay-stretch.ts";

/** A session does not say how large its window was. Today's default models have at least this. */
const USUAL_WINDOW = 272_000;
const LARGE_WINDOW = 1_000_000;
/** A model that has served this many requests without a cache hit is taken to have no cache. */
const REQUESTS_WITHOUT_CACHE = 3;
/** For a model with no prices: those of today's default models, where an input token costs 1. */
const TODAYS_PRICES: Prices = { cached: 0.05, uncached: 1.25, output: 5 };

/** A model to price the sessions for, in the place of their own. Prices are dollars for one token. */
export interface OtherModel {
	name: string;
	prices: Prices;
	/** Smallest first. */
	tiers?: Tier[];
	window?: number;
}

export interface Estimate {
	title: string;
	/** If true, the two costs are dollars. Otherwise no model in the session has a price, and they count input tokens. */
	isPriced: boolean;
	cost: number;
	withFolding: number;
	replies: number;
	folds: number;
	recoveries: number;
	/** What pi-smart-reader saved, if the session ran with it. Such a session is not replayed. */
	saved?: Saved;
}

/** One model's prices, as its payments show them. */
export function pricesShownBy(replies: readonly Charge[]): Prices | undefined {
	const payments = replies.flatMap(({ payment }) => (payment.isPriced ? payment : []));
	const last = payments.reduce<Prices | undefined>((earlier, payment) => pricesIn(payment, earlier), undefined);
	if (!last || last.uncached === 0) return undefined;
	const hasCache = payments.length < REQUESTS_WITHOUT_CACHE || payments.some(({ tokens }) => tokens.cacheRead > 0);
	return hasCache ? last : { ...last, cached: last.uncached };
}

const repliesIn = (stretch: readonly Recorded[]): Charge[] =>
	stretch.flatMap(({ charge }) => (charge?.kind === "reply" ? charge : []));

const dollarsIn = (charges: readonly Charge[]): number => sum(charges.map(({ payment }) => dollarsOf(payment)));

export async function estimateSession(
	{ title, charges, stretches, hasSmartReaderEntries }: Recording,
	cwd: string,
	config: Config,
	otherModel?: OtherModel,
): Promise<Estimate> {
	const dollars = dollarsIn(charges);
	const isPriced = dollars > 0 || otherModel !== undefined;
	const replies = stretches.flat().filter(({ isPlayed }) => isPlayed).length;
	const isFromReplayAlone = dollars === 0 || otherModel !== undefined;
	const paid = isFromReplayAlone ? 0 : dollars;
	const estimate: Estimate = { title, isPriced, cost: paid, withFolding: paid, replies, folds: 0, recoveries: 0 };
	if (hasSmartReaderEntries || charges.some(({ request }) => request?.hasSmartReader)) {
		const saved = { cost: 0, tokens: 0 };
		for (const charge of charges) addSaved(saved, charge);
		return { ...estimate, cost: dollars, withFolding: dollars, saved };
	}
	const exceedsUsualWindow = charges.some(({ payment }) => sentOf(payment.tokens) > USUAL_WINDOW);
	for (const stretch of stretches) {
		// The model that gave most of the replies stands for all.
		const byModel = [...groupBy(repliesIn(stretch), ({ model }) => model)].sort((a, b) => b[1].length - a[1].length);
		const [model = "", repliesOfModel = []] = byModel[0] ?? [];
		const replayed = await replayStretch(stretch, {
			config,
			cwd,
			window: otherModel?.window ?? (exceedsUsualWindow ? LARGE_WINDOW : USUAL_WINDOW),
			rules: cacheRulesFor(otherModel?.name ?? model),
			prices: otherModel?.prices ?? pricesShownBy(repliesOfModel) ?? TODAYS_PRICES,
			tiers: otherModel?.tiers ?? [],
		});
		estimate.folds += replayed.folds;
		estimate.recoveries += replayed.recoveries;
		if (isFromReplayAlone) {
			estimate.cost += replayed.plain;
			estimate.withFolding += replayed.folded;
		} else if (replayed.plain > 0) {
			// The replay's ratio is applied to what the replies really cost. All other payments stay as they were.
			estimate.withFolding += dollarsIn(repliesIn(stretch)) * (replayed.folded / replayed.plain - 1);
		}
	}
	return estimate;
}
