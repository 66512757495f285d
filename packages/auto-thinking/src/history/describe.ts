// Adds up the history, and lays it out for the status.
import { readJsonLines } from "@pi-lean/core/disk";
import { formatCount, formatDollars, groupBy, messageOf, parsedAs, pluralWithCommas, sum } from "@pi-lean/core/text";
import { LEVELS, rankOf } from "../levels.ts";
import { logFiles } from "../runtime/write-log.ts";
import { HISTORY_DAYS, HistoryRecord, historyFolder } from "./records.ts";

type Request = Extract<HistoryRecord, { event: "request" }>;

const HEADINGS = ["Level", "Requests", "Runs started", "Cost per run", "Output per run"];

function percent(count: number, total: number): string {
	const rounded = Math.round((100 * count) / total);
	return rounded === 0 && count > 0 ? "<1%" : `${rounded}%`;
}

const meanOver = (runs: Request[][], amountOf: (request: Request) => number): number =>
	sum(runs.flat().map(amountOf)) / runs.length;

function tableRows(requests: Request[], runs: Request[][]): string[][] {
	return LEVELS.flatMap((level) => {
		const count = requests.filter((request) => request.level === level).length;
		const started = runs.filter(([first]) => first?.runLevel === level);
		if (count === 0 && started.length === 0) return [];
		// A run on a model without prices would make the others look cheaper.
		const priced = started.filter((run) => run.some(({ dollars }) => dollars > 0));
		const cost = priced.length > 0 ? formatDollars(meanOver(priced, ({ dollars }) => dollars)) : "-";
		const tokens = Math.round(meanOver(started, ({ outputTokens }) => outputTokens));
		const output = started.length > 0 ? pluralWithCommas(tokens, "token") : "-";
		return [[level, percent(count, requests.length), formatCount(started.length), cost, output]];
	});
}

function alignColumns(rows: string[][]): string[] {
	const widthOf = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
	const pad = (cell: string, column: number) => cell[column === 0 ? "padEnd" : "padStart"](widthOf(column));
	return rows.map((row) => `  ${row.map(pad).join("  ")}`);
}

function compareWithDefault(requests: Request[]): string {
	const defaults = LEVELS.filter((level) => requests.some(({ defaultLevel }) => defaultLevel === level));
	const directions = requests.map(({ level, defaultLevel }) => Math.sign(rankOf(level) - rankOf(defaultLevel)));
	const share = (direction: number) => percent(directions.filter((each) => each === direction).length, requests.length);
	return `${share(-1)} of requests ran below your default (${defaults.join(" or ")}), ${share(0)} at it and ${share(1)} above.`;
}

function describeRecords(records: HistoryRecord[]): string[] {
	const requests = records.filter((record) => record.event === "request");
	if (requests.length === 0) return [`Last ${HISTORY_DAYS} days: no requests yet.`];
	const runs = [...groupBy(requests, ({ run }) => run).values()];
	const steppedUp = runs.filter((run) => run.some(({ level, runLevel }) => rankOf(level) > rankOf(runLevel)));
	const overruled = records.filter(({ event }) => event === "overruled").length;
	return [
		`Last ${HISTORY_DAYS} days: ${compareWithDefault(requests)}`,
		...alignColumns([HEADINGS, ...tableRows(requests, runs)]),
		`That is ${pluralWithCommas(runs.length, "run")}, ${pluralWithCommas(requests.length, "request")}. A run is a prompt and its replies.`,
		`The level stepped up in ${pluralWithCommas(steppedUp.length, "run")}. You overruled it ${pluralWithCommas(overruled, "time")}.`,
		"Costs are averages at list prices. They are not savings: harder work gets higher levels.",
	];
}

export async function readAndDescribe(): Promise<string[]> {
	const records: HistoryRecord[] = [];
	try {
		for (const file of logFiles(historyFolder(), HISTORY_DAYS))
			await readJsonLines(file, 0, (line) => {
				const record = parsedAs(HistoryRecord, line);
				if (record) records.push(record);
			});
	} catch (error) {
		return [`Last ${HISTORY_DAYS} days: the history cannot be read: ${messageOf(error)}`];
	}
	return describeRecords(records);
}
