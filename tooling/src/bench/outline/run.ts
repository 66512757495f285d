// pnpm bench:outline [DIR]: time, size and recall of the outlines, beside ast-grep's.
import { join } from "node:path";
import { LANGUAGES, wordPattern } from "@pi-lean/core/outline";
import { sum } from "@pi-lean/core/text";
import { resolveTyped, typedArguments } from "../../command-line.ts";
import { REPO_ROOT } from "../../harness/scratch.ts";
import { countTokens } from "../../tokens.ts";
import { median } from "../timing.ts";
import { measureCache } from "./cached.ts";
import { astGrepFor, ourOutline, ourTime } from "./contenders.ts";
import { type Listed, readSamples, type Sample } from "./sample.ts";

const TURNS = 3;
const RUNS_PER_TURN = 5;
const SCANNED = ["typescript", "tsx", "javascript", "python", "rust", "go", "java"];
const PI_SOURCE = join(REPO_ROOT, "node_modules/@earendil-works/pi-coding-agent/dist/core");

/** Judged on the printed text, as the model would read it: some row has the symbol's end line and its whole name. */
const isListed = (outline: string, { name, endLine }: Listed): boolean =>
	new RegExp(`^ *(\\d+-)?${endLine} .*${wordPattern([name]).source}`, "m").test(outline);

/** ast-grep prints no end lines, so a symbol counts as found if its name appears anywhere. */
const isNamed = (outline: string, { name }: Listed): boolean => wordPattern([name]).test(outline);

function measure(samples: Sample[], firstMs: number) {
	using astGrep = astGrepFor(samples);
	// The two tools take turns, since the machine's speed drifts. A turn has several runs, since starting ast-grep
	// slows our next run.
	const run = (time: () => number) => Array.from({ length: RUNS_PER_TURN }, time);
	const rounds = Array.from({ length: TURNS }, () => ({
		ours: run(() => ourTime(samples)),
		theirs: run(astGrep.time),
	}));
	const theirs = astGrep.outlines();
	const files = samples.map((sample, index) => {
		const our = ourOutline(sample);
		const their = theirs[index] ?? "";
		const shrinkOf = (outline: string) => 1 - countTokens(outline) / countTokens(sample.text);
		const missed = sample.symbols.filter((symbol) => !isListed(our, symbol));
		for (const { name, endLine } of missed) console.log(`missed: ${sample.path} ${name}, ending on line ${endLine}`);
		const theirFound = sample.symbols.filter((symbol) => isNamed(their, symbol)).length;
		const found = sample.symbols.length - missed.length;
		return { ...sample, found, theirFound, shrink: shrinkOf(our), theirShrink: shrinkOf(their) };
	});
	const ourMs = median(rounds.flatMap((round) => round.ours));
	return { files, firstMs, ourMs, theirMs: median(rounds.flatMap((round) => round.theirs)) };
}

function row(results: ReturnType<typeof measure>[]) {
	const files = results.flatMap((result) => result.files);
	const lines = sum(files.map((file) => file.lines));
	const symbols = sum(files.map((file) => file.symbols.length));
	const rate = (key: "firstMs" | "ourMs" | "theirMs") => (1000 * sum(results.map((result) => result[key]))) / lines;
	const percent = (share: number) => `${(100 * share).toFixed(2)}%`;
	const recall = (key: "found" | "theirFound") => percent(sum(files.map((file) => file[key])) / symbols);
	return {
		files: files.length,
		"first ms": Number(rate("firstMs").toFixed(1)),
		ms: Number(rate("ourMs").toFixed(1)),
		"ast-grep ms": Number(rate("theirMs").toFixed(1)),
		"times as fast": Number((rate("theirMs") / rate("ourMs")).toFixed(1)),
		shrink: percent(median(files.map((file) => file.shrink))),
		"its shrink": percent(median(files.map((file) => file.theirShrink))),
		...(symbols > 0 && { symbols, recall: recall("found"), "its recall": recall("theirFound") }),
	};
}

const [argument = PI_SOURCE] = typedArguments();
const all = await readSamples(resolveTyped(argument));
if (all.length === 0) {
	console.error(`${argument} holds no source file that can be outlined`);
	process.exit(2);
}
const results = LANGUAGES.map(({ id, name }) => ({ id, name, samples: all.filter((each) => each.language.id === id) }))
	.filter(({ samples }) => samples.length > 0)
	.map((group) => ({ ...group, firstMs: ourTime(group.samples) }))
	.map(({ id, name, samples, firstMs }) => ({ id, name, ...measure(samples, firstMs) }));
const scanned = results.filter(({ id }) => SCANNED.includes(id));
console.table({
	...Object.fromEntries(results.map((result) => [result.name, row([result])])),
	...(scanned.length > 1 && { "TypeScript to Java": row(scanned) }),
});
console.log(
	`Processor times are per 1,000 lines, with an empty cache: the first pass of this process, and the median of ${TURNS * RUNS_PER_TURN} more.`,
);
console.table(measureCache(all));
