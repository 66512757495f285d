// One made-up task, really carried out in plain pi, and then priced with and without pi-lean as the benchmark does.

import type { Message } from "@earendil-works/pi-ai";
import { TOKENS_PER_PRICE } from "@pi-lean/core/cost";
import { costOfTotals, type Totals } from "@pi-lean/core/cost/simulation";
import { formatDollars, plural } from "@pi-lean/core/text";
import { REPO_ROOT, startPi, type Turn } from "../harness/index.ts";
import { PRICES } from "../harness/priced.ts";
import { pricesAt } from "../replay/providers.ts";
import { measure, replay } from "../replay/replay.ts";

const CACHED_PRICE = PRICES.cacheRead / PRICES.input;
const MIN_EDITED_CHARS = 40;
const BAR_CELLS = 40;

/** The model reads a file, changes a line in its second half, and checks the result. */
function workOn(path: string, text: string): Turn[] {
	const lines = text.split("\n");
	const isUnique = (line: string) => line.length > MIN_EDITED_CHARS && text.indexOf(line) === text.lastIndexOf(line);
	const line = lines.slice(lines.length / 2).find((each) => /^ {4,}const .*;$/.test(each) && isUnique(each));
	if (!line) return [[["read", { path }]]];
	return [
		[["read", { path }]],
		[["edit", { path, edits: [{ oldText: line, newText: `${line} // checked` }] }]],
		[["bash", { command: `grep -n -B3 -A3 "// checked" ${path}` }]],
	];
}

async function recordTask(files: Record<string, string>): Promise<Message[]> {
	using pi = await startPi({ files, contextWindow: 200_000 });
	for (const [path, text] of Object.entries(files))
		await pi.run(`Check the second half of ${path}.`, [...workOn(path, text), "It is sound, and marked."]);
	return pi.session.messages.flatMap((message) =>
		message.role === "user" || message.role === "assistant" || message.role === "toolResult" ? message : [],
	);
}

const dollarsOf = (totals: Totals): number =>
	(costOfTotals(totals, pricesAt(CACHED_PRICE)) * PRICES.input) / TOKENS_PER_PRICE;

/** Prints the bill of the task both ways. */
export async function showBill(files: Record<string, string>): Promise<void> {
	const task = await measure(await recordTask(files));
	const plain = dollarsOf(await replay(task, { cachedPrice: CACHED_PRICE }));
	const ours = dollarsOf(await replay(task, { cachedPrice: CACHED_PRICE, packages: [REPO_ROOT] }));
	const count = plural(Object.keys(files).length, "file");
	console.log(`3. So the bill is smaller. A made-up task that reads and edits ${count}:`);
	for (const [name, dollars] of [["Plain pi", plain] as const, ["With pi-lean", ours] as const]) {
		const bar = "█".repeat(Math.round((BAR_CELLS * dollars) / Math.max(plain, ours)));
		console.log(`   ${name.padEnd(13)}${formatDollars(dollars).padStart(6)} ${bar}`);
	}
	console.log(
		`   A million tokens cost $${PRICES.input} as input, and $${PRICES.cacheRead.toFixed(2)} from the cache.`,
	);
	console.log("   This task suits pi-lean. Real work saves less: see docs/benchmarks.md.");
}
