// pnpm bench:replay [--price P]... PATH...: recorded conversations, with and without pi-smart-reader.
// A path is a session file, or a folder of them.
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import type { Message } from "@earendil-works/pi-ai";
import { messageOf, printable, sum } from "@pi-lean/core/text";
import { whatIf } from "../../../packages/smart-reader/src/history/what-if/what-if.ts";
import { loadConfigFrom } from "../../../packages/smart-reader/src/state/config.ts";
import { REPO_ROOT } from "../harness/index.ts";
import { coldCostOf, costOf } from "../replay/bill.ts";
import { createCounter } from "../replay/blocks.ts";
import { everyFunction } from "../replay/every-function.ts";
import { filesAt, readRecording } from "../replay/recording.ts";
import { replay, type Totals } from "../replay/replay.ts";
import { median } from "./timing.ts";

const LONG_REPLIES = 100;
const packages = [join(REPO_ROOT, "packages/smart-reader/src/extension.ts")];

const { values, positionals } = parseArgs({
	args: process.argv.slice(2).filter((argument) => argument !== "--"),
	options: { price: { type: "string", multiple: true, default: ["0.1", "0.05", "0.025"] } },
	allowPositionals: true,
});
const prices = values.price.map(Number);
if (!prices.every((price) => price > 0)) throw new Error("--price is the price of a cached token, such as 0.1");

/** One conversation at one price. */
interface Pair {
	price: number;
	plain: Totals;
	ours: Totals;
}

async function replayAtEachPrice(recording: Message[]): Promise<Pair[]> {
	const countTokens = createCounter();
	// Plain pi sends the same at any price.
	const plain = await replay(recording, { countTokens });
	const pairs: Pair[] = [];
	for (const price of prices)
		pairs.push({ price, plain, ours: await replay(recording, { packages, cacheRead: price, countTokens }) });
	return pairs;
}

const rounded = (value: number, digits = 3) => (Number.isNaN(value) ? "none" : Number(value.toFixed(digits)));

const shareOf = (pairs: Pair[], cost = costOf): number =>
	sum(pairs.map(({ ours, price }) => cost(ours, price))) / sum(pairs.map(({ plain, price }) => cost(plain, price)));

/** What pi-lean says that it saved, over the measured difference. */
const claimOf = (pairs: Pair[]): number =>
	sum(pairs.map(({ ours }) => ours.claimed)) /
	sum(pairs.map(({ plain, ours, price }) => costOf(plain, price) - costOf(ours, price)));

function rowOf(pairs: Pair[]): object {
	const [first] = pairs;
	return {
		replies: first?.plain.replies,
		"plain cost": first && Math.round(costOf(first.plain, first.price)),
		recoveries: first?.ours.recoveries,
		...Object.fromEntries(pairs.map((pair) => [`at ${pair.price}`, rounded(shareOf([pair]))])),
		claim: first && rounded(claimOf([first]), 2),
	};
}

function summaryOf(pairs: Pair[]): object {
	const shares = pairs.map((pair) => shareOf([pair]));
	const recoveries = sum(pairs.map(({ ours }) => ours.recoveries)) / sum(pairs.map(({ ours }) => ours.replies));
	const long = pairs.filter(({ plain }) => plain.replies >= LONG_REPLIES);
	const claims = long.map((pair) => claimOf([pair]));
	return {
		pooled: rounded(shareOf(pairs)),
		long: rounded(shareOf(long)),
		median: rounded(median(shares)),
		worst: rounded(Math.max(...shares)),
		cold: rounded(shareOf(pairs, coldCostOf)),
		"peak context": Math.max(...pairs.map(({ ours }) => ours.peak)),
		"plain peak": Math.max(...pairs.map(({ plain }) => plain.peak)),
		"recoveries per 100": rounded(100 * recoveries, 1),
		"long claim": rounded(claimOf(long), 2),
		"each long claim":
			long.length > 0 ? `${Math.min(...claims).toFixed(2)} to ${Math.max(...claims).toFixed(2)}` : "none",
	};
}

async function whatIfShare(files: string[]): Promise<number> {
	const { estimates } = await whatIf(files, loadConfigFrom([]).config, () => {});
	return sum(estimates.map(({ withFolding }) => withFolding)) / sum(estimates.map(({ cost }) => cost));
}

const replayed = new Map<string, Pair[]>();
for (const file of positionals.flatMap(filesAt)) {
	try {
		replayed.set(file, await replayAtEachPrice(readRecording(file).messages));
	} catch (error) {
		console.error(printable(`${file}: ${messageOf(error)}`));
		process.exitCode = 1;
	}
}
if (replayed.size > 0) {
	const rows: [string, object][] = [];
	for (const [file, pairs] of replayed)
		rows.push([printable(basename(file)), { ...rowOf(pairs), "what-if": rounded(await whatIfShare([file])) }]);
	console.table(Object.fromEntries(rows));
	console.log("A claim is pi-lean's own figure for what it saved, over the measured difference.");
	console.log(
		`what-if, at the recorded or usual prices and to the end of each file: ${rounded(await whatIfShare([...replayed.keys()]))}`,
	);
	console.log(`Shares of plain pi's cost, by the price of a cached token. Long is ${LONG_REPLIES} replies or more.`);
	const byPrice = Map.groupBy([...replayed.values()].flat(), ({ price }) => `at ${price}`);
	console.table(Object.fromEntries([...byPrice].map(([price, pairs]) => [price, summaryOf(pairs)])));
} else if (positionals.length === 0) {
	console.log("Name pi session files, or folders of them, to replay them: pnpm bench:replay PATH...");
	console.log("Made up, to show a loss: a short conversation that edits every function of a 320-line file");
	console.table([rowOf(await replayAtEachPrice(everyFunction()))]);
}
console.log(`Cost is in input tokens at the list price. A replay cannot show how a live model would react. It misses text that
was needed only to understand, overcounts names that a model knows anyway, and sees neither hidden reasoning nor pauses.`);
