// pnpm bench:replay [--price P]... [--cache marked|prefix]... PATH...
// Recorded conversations, with and without pi-smart-reader. A path is a session file, or a folder of them.

import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import type { Message } from "@earendil-works/pi-ai";
import { TOKENS_PER_PRICE } from "@pi-lean/core/cost";
import { costOfTotals, recordedTokens, type Totals } from "@pi-lean/core/cost/simulation";
import { messageOf, printable, sum } from "@pi-lean/core/text";
import { typedArguments } from "../command-line.ts";
import { REPO_ROOT } from "../harness/index.ts";
import { everyFunction } from "../replay/every-function.ts";
import { type CacheKind, MODELS, pricesAt, USUAL_CACHED_PRICE } from "../replay/providers.ts";
import { filesAt, readRecording } from "../replay/recording.ts";
import { measure, type Replayed, replay } from "../replay/replay.ts";
import { median } from "./timing.ts";

const LONG_REPLIES = 100;
const packages = [join(REPO_ROOT, "packages/smart-reader/src/extension.ts")];

const { values, positionals } = parseArgs({
	args: typedArguments(),
	options: {
		price: { type: "string", multiple: true, default: [`${USUAL_CACHED_PRICE}`] },
		cache: { type: "string", multiple: true, default: Object.keys(MODELS) },
	},
	allowPositionals: true,
});
const prices = values.price.map(Number);
if (!prices.every((price) => price > 0)) throw new Error("--price is the price of a cached token, such as 0.1");
const caches = values.cache.filter((name): name is CacheKind => name in MODELS);
if (caches.length < values.cache.length) throw new Error(`--cache is ${Object.keys(MODELS).join(" or ")}`);

/** One conversation on one cache at one price. */
interface Comparison {
	setUp: string;
	plainCost: number;
	ourCost: number;
	recordedCost: number;
	plain: Replayed;
	ours: Replayed;
}

function recordedTotals(recording: Message[]): Totals {
	const usages = recording.flatMap((message) => (message.role === "assistant" ? recordedTokens(message) : []));
	return {
		cached: sum(usages.map(({ cacheRead }) => cacheRead)),
		written: sum(usages.map(({ input, cacheWrite }) => input + cacheWrite)),
		output: sum(usages.map(({ output }) => output)),
		warmed: 0,
	};
}

async function compare(recording: Message[]): Promise<Comparison[]> {
	const measured = await measure(recording);
	const comparisons: Comparison[] = [];
	for (const cache of caches) {
		// Plain pi sends the same at any price.
		const plain = await replay(measured, { cache });
		for (const cachedPrice of prices) {
			const ours = await replay(measured, { cache, cachedPrice, packages });
			const costOf = (totals: Totals) => costOfTotals(totals, pricesAt(cachedPrice));
			const costs = {
				plainCost: costOf(plain),
				ourCost: costOf(ours),
				recordedCost: costOf(recordedTotals(recording)),
			};
			comparisons.push({ setUp: `${cache} at ${cachedPrice}`, ...costs, plain, ours });
		}
	}
	return comparisons;
}

const rounded = (value: number, digits = 3) => (Number.isFinite(value) ? Number(value.toFixed(digits)) : "none");
const totalOf = (some: Comparison[], of: (each: Comparison) => number): number => sum(some.map(of));
const shareOf = (some: Comparison[]): number =>
	totalOf(some, ({ ourCost }) => ourCost) / totalOf(some, ({ plainCost }) => plainCost);
const claimOf = ({ ours, plainCost, ourCost }: Comparison): number =>
	(ours.claimed * TOKENS_PER_PRICE) / (plainCost - ourCost);

function rowOf(comparison: Comparison): object {
	return {
		replies: comparison.plain.replies,
		"plain cost": Math.round(comparison.plainCost),
		share: rounded(shareOf([comparison])),
		recoveries: comparison.ours.recoveries,
		claim: rounded(claimOf(comparison), 2),
	};
}

function summaryOf(all: Comparison[]): object {
	const shares = all.map((each) => shareOf([each]));
	const long = all.filter(({ plain }) => plain.replies >= LONG_REPLIES);
	const claims = long.map(claimOf);
	const recoveries = totalOf(all, ({ ours }) => ours.recoveries) / totalOf(all, ({ ours }) => ours.replies);
	return {
		pooled: rounded(shareOf(all)),
		median: rounded(median(shares)),
		worst: rounded(Math.max(...shares)),
		"over 1": shares.filter((share) => share > 1).length,
		"recoveries per 100": rounded(100 * recoveries, 1),
		long: rounded(shareOf(long)),
		"long claims": long.length > 0 ? `${Math.min(...claims).toFixed(2)} to ${Math.max(...claims).toFixed(2)}` : "none",
		"plain / recorded": rounded(totalOf(all, ({ plainCost }) => plainCost) / totalOf(all, (each) => each.recordedCost)),
	};
}

const results: (Comparison & { name: string })[] = [];
for (const file of positionals.flatMap(filesAt)) {
	try {
		const name = printable(basename(file));
		results.push(...(await compare(readRecording(file).messages)).map((each) => ({ ...each, name })));
	} catch (error) {
		console.error(printable(`${file}: ${messageOf(error)}`));
		process.exitCode = 1;
	}
}

if (results.length > 0) {
	const bySetUp = [...Map.groupBy(results, ({ setUp }) => setUp)];
	for (const [setUp, some] of bySetUp) {
		console.log(setUp);
		console.table(Object.fromEntries(some.map((each) => [each.name, rowOf(each)])));
	}
	console.log(`Shares of plain pi's cost. Long is ${LONG_REPLIES} replies or more.`);
	console.log("A claim is pi-lean's own figure for what it saved, over the measured difference.");
	console.table(Object.fromEntries(bySetUp.map(([setUp, some]) => [setUp, summaryOf(some)])));
} else if (positionals.length === 0) {
	console.log("Name pi session files, or folders of them, to replay them: pnpm bench:replay PATH...");
	console.log("Made up, to show a loss: a short conversation that edits every function of a 320-line file");
	console.table(Object.fromEntries((await compare(everyFunction())).map((each) => [each.setUp, rowOf(each)])));
}
console.log(`Cost is in input tokens at the list price. A replay cannot show how a live model would react. It misses text that
was needed only to understand, and overcounts names that a model knows anyway.`);
