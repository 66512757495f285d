// The tables that compare runs with and without pi-lean.
import { basename } from "node:path";
import { sum } from "@pi-lean/core/text";
import { RELAY, type Result, type Run, type SetUp } from "./runs.ts";

const mean = (values: number[]): number => sum(values) / values.length;
const rounded = (value: number, digits: number): number => Number(value.toFixed(digits));
const checksPassed = ({ checks }: Result): number => checks.filter(({ passed }) => passed).length;

function rowOf({ plan, result }: Run): object {
	if (!result) return { commit: plan.commit, note: "not finished" };
	const { replies, tokens, cost, checks, players, stopped } = result;
	return {
		commit: plan.commit,
		replies,
		cached: tokens.cacheRead,
		uncached: tokens.input + tokens.cacheWrite,
		output: tokens.output,
		dollars: rounded(cost, 4),
		checks: `${checksPassed(result)}/${checks.length}`,
		...(players !== undefined && { players }),
		...(stopped && { note: stopped }),
	};
}

type BySetUp = Record<SetUp, Result[]>;

function completeResults(runs: Run[]): BySetUp {
	const resultsOf = (setUp: SetUp) =>
		runs.flatMap(({ plan, result }) => (plan.setUp === setUp && result && !result.stopped ? result : []));
	return { plain: resultsOf("plain"), lean: resultsOf("lean") };
}

/** Each series counts once, however many runs it has: its runs are reduced to one figure, and those are added up. */
function comparisonOf(allSeries: BySetUp[]): object {
	const total = (setUp: SetUp, figureOf: (result: Result) => number, reduce = mean) =>
		sum(allSeries.map((series) => reduce(series[setUp].map(figureOf))));
	const both = (figureOf: (result: Result) => number) =>
		`${rounded(total("lean", figureOf), 1)} / ${rounded(total("plain", figureOf), 1)}`;
	const costOf = ({ cost }: Result) => cost;
	const lowest = (values: number[]) => Math.min(...values);
	const highest = (values: number[]) => Math.max(...values);
	const ratio = (ofLean = mean, ofPlain = mean) =>
		rounded(total("lean", costOf, ofLean) / total("plain", costOf, ofPlain), 3);
	const runCount = (setUp: SetUp) => sum(allSeries.map((series) => series[setUp].length));
	return {
		runs: `${runCount("lean")} / ${runCount("plain")}`,
		bill: ratio(),
		spread: `${ratio(lowest, highest)} to ${ratio(highest, lowest)}`,
		replies: both(({ replies }) => replies),
		"checks passed": both(checksPassed),
	};
}

/** For the runs of one model: a row for each series that has complete runs of both set-ups, and one for all of them. */
export function compareSetUps(runs: Run[]): Record<string, object> {
	const comparable = [...Map.groupBy(runs, ({ plan }) => plan.series)]
		.map(([name, ofSeries]) => ({ name, results: completeResults(ofSeries) }))
		.filter(({ results }) => results.plain.length > 0 && results.lean.length > 0);
	const rows = Object.fromEntries(comparable.map(({ name, results }) => [name, comparisonOf([results])]));
	return comparable.length > 1 ? { ...rows, all: comparisonOf(comparable.map(({ results }) => results)) } : rows;
}

export function printReport(runs: Run[]): void {
	for (const [model, ofModel] of Map.groupBy(runs, ({ plan }) => plan.model)) {
		console.log(model === RELAY ? "Relayed runs. The players' hidden reasoning is not counted." : model);
		console.table(Object.fromEntries(ofModel.map((run) => [basename(run.folder), rowOf(run)])));
		for (const { folder, result } of ofModel)
			for (const { task, name, passed } of result?.stopped ? [] : (result?.checks ?? []))
				if (!passed) console.log(`${basename(folder)} failed task ${task}: ${name}`);
		const comparison = compareSetUps(ofModel);
		if (Object.keys(comparison).length === 0) continue;
		console.log("With pi-lean / without, as means. The spread is the lowest and the highest ratio of any two runs.");
		console.table(comparison);
	}
}
