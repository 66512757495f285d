// What one recorded session cost, and what it would have cost with folding.

import { type Prices, pricesIn, sentOf, totalOf, USUAL_REQUEST_PRICES } from "@pi-lean/core/cost";
import { addSaved, type Charge, type Saved } from "@pi-lean/core/cost/ledger";
import { sum } from "@pi-lean/core/text";
import type { Config } from "../../state/config.ts";
import type { Recording } from "./read-recording.ts";
import { type Replayed, replayStretch } from "./replay-stretch.ts";

/** A session does not say how large its window was. It is taken to be the smaller of these that its requests fit. */
const [USUAL_WINDOW, LARGE_WINDOW] = [200_000, 1_000_000];
/** A model that has served this many requests with nothing from a cache has none. */
const REQUESTS_WITHOUT_CACHE = 3;

export interface Estimate {
	title: string;
	/** The three costs are dollars if so, and input tokens' worth if no model in the session has a price. */
	isPriced: boolean;
	cost: number;
	withFolding: number;
	withFoldingIfCold: number;
	replies: number;
	folds: number;
	recoveries: number;
	/** It ran with pi-smart-reader, so it is not replayed. This is what that saved. */
	saved?: Saved;
}

/** Each model's prices as its payments show them, in proportion to one another, with an uncached token as usual. */
function pricesByModel(replies: Charge[]): Map<string, Prices> {
	const prices = new Map<string, Prices>();
	for (const model of new Set(replies.map((reply) => reply.model))) {
		const payments = replies.flatMap((reply) => (reply.model === model && reply.payment.isPriced ? reply.payment : []));
		const last = payments.reduce<Prices | undefined>((earlier, payment) => pricesIn(payment, earlier), undefined);
		if (!last || last.uncached === 0) continue;
		const hasCache = payments.length < REQUESTS_WITHOUT_CACHE || payments.some(({ tokens }) => tokens.cacheRead > 0);
		const { uncached } = USUAL_REQUEST_PRICES;
		const scale = uncached / last.uncached;
		prices.set(model, { uncached, cached: hasCache ? last.cached * scale : uncached, output: last.output * scale });
	}
	return prices;
}

export function estimateSession({ title, charges, stretches }: Recording, cwd: string, config: Config): Estimate {
	const replies = charges.filter(({ kind }) => kind === "reply");
	const dollars = sum(charges.map(({ payment }) => (payment.isPriced ? totalOf(payment.cost) : 0)));
	const isPriced = dollars > 0;
	if (replies.some(({ request }) => request?.canFold)) {
		const saved = { cost: 0, tokens: 0 };
		for (const charge of charges) addSaved(saved, charge);
		const costs = { cost: dollars, withFolding: dollars, withFoldingIfCold: dollars };
		return { title, isPriced, ...costs, replies: replies.length, folds: 0, recoveries: 0, saved };
	}
	const prices = pricesByModel(replies);
	const setup = {
		config,
		keeping: { cwd, skills: [], exclude: config.exclude, keepTools: config.keepTools },
		window: replies.some(({ payment }) => sentOf(payment.tokens) > USUAL_WINDOW) ? LARGE_WINDOW : USUAL_WINDOW,
	};
	const replayed = stretches.map((stretch) =>
		replayStretch(stretch, setup, (charge) => prices.get(charge?.model ?? "") ?? USUAL_REQUEST_PRICES),
	);
	const total = (of: (each: Replayed) => number) => sum(replayed.map(of));
	// The replay gives a share, and that is taken of what was really paid. All other payments stay as they were.
	const costWith = (side: "plain" | "folded" | "foldedIfCold") =>
		isPriced
			? dollars + total((each) => (each.plain > 0 ? each.dollars * (each[side] / each.plain - 1) : 0))
			: total((each) => each[side]);
	return {
		title,
		isPriced,
		cost: costWith("plain"),
		withFolding: costWith("folded"),
		withFoldingIfCold: costWith("foldedIfCold"),
		replies: stretches.flat().filter(({ isPlayed }) => isPlayed).length,
		folds: total(({ folds }) => folds),
		recoveries: total(({ recoveries }) => recoveries),
	};
}
