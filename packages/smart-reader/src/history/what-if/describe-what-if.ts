// The estimates in words.
import { formatSaved } from "@pi-lean/core/cost/ledger";
import { cutText, formatCount, formatDollars, plural, shortCount, sum } from "@pi-lean/core/text";
import type { Estimate } from "./estimate-session.ts";
import type { WhatIf } from "./what-if.ts";

const MAX_ROWS = 10;
const MAX_TITLE_CHARS = 50;
const WIDTHS = [10, 14, 7, 9, 7];

const LIMITS = `This is an estimate from a replay, in which the model gives its recorded replies again. Nothing was changed.
- It cannot show how a live model would react. Where a reply used a line or a name that had been folded, it charges
  one more turn to fetch that. It misses text that was needed only to understand.
- It sees neither hidden reasoning nor pauses, and counts folding alone, without outlines.
- It plays each session's last branch. Other branches and compactions cost what they did.`;

const row = (cells: string[], title: string): string =>
	`${cells.map((cell, at) => cell.padStart(WIDTHS[at] ?? 0)).join("")}  ${title}`;

/** Sessions that are all in dollars, or all in tokens. */
function describeGroup(estimates: Estimate[], format: (cost: number) => string, unit: string): string[] {
	const totalOf = (some: Estimate[], key: "cost" | "withFolding" | "withFoldingIfCold" | "replies" | "folds") =>
		sum(some.map((each) => each[key]));
	function line(some: Estimate[], title: string): string {
		const [cost, withFolding] = [totalOf(some, "cost"), totalOf(some, "withFolding")];
		const counts = [totalOf(some, "replies"), totalOf(some, "folds")].map(formatCount);
		return row([format(cost), format(withFolding), (withFolding / cost).toFixed(2), ...counts], title);
	}
	const sorted = estimates.toSorted((a, b) => b.cost - a.cost);
	const shown = sorted.length > MAX_ROWS + 1 ? sorted.slice(0, MAX_ROWS) : sorted;
	const rest = sorted.slice(shown.length);
	const cost = totalOf(estimates, "cost");
	const withShare = (amount: number) => `about ${format(amount)}${unit}, or ${(amount / cost).toFixed(2)} of that`;
	const [folds, recoveries] = [totalOf(estimates, "folds"), sum(estimates.map((each) => each.recoveries))];
	return [
		`${plural(estimates.length, "session")}${unit && " with no prices"} cost ${format(cost)}${unit}.`,
		`With folding: ${withShare(totalOf(estimates, "withFolding"))}.`,
		...(folds > 0
			? [
					`That includes ${plural(folds, "fold")}, and ${plural(recoveries, "turn")} to fetch folded text again.`,
					`Where a fold puts the whole record out of the cache, as on Claude: ${withShare(totalOf(estimates, "withFoldingIfCold"))}.`,
				]
			: ["No fold would have been made. The difference is the cost of pi-smart-reader's own tools."]),
		"",
		row(["cost", "with folding", "share", "replies", "folds"], "Session"),
		...shown.map((each) => line([each], cutText(each.title, MAX_TITLE_CHARS))),
		...(rest.length > 0 ? [line(rest, `and ${formatCount(rest.length)} more`)] : []),
	];
}

function describeFolded(estimates: Estimate[]): string {
	const saved = {
		cost: sum(estimates.map((each) => each.saved?.cost ?? 0)),
		tokens: sum(estimates.map((each) => each.saved?.tokens ?? 0)),
	};
	const cost = sum(estimates.map((each) => each.cost));
	const sessions = `${plural(estimates.length, "session")}${cost > 0 ? ` for ${formatDollars(cost)}` : ""}`;
	return `Not replayed: ${sessions} that ran with pi-smart-reader. pi-lean saved ${formatSaved(saved)} there.`;
}

export function describeWhatIf({ estimates, skippedLines, skippedFiles }: WhatIf): string[] {
	const replayed = estimates.filter(({ saved }) => !saved);
	const [priced, unpriced] = [replayed.filter((each) => each.isPriced), replayed.filter((each) => !each.isPriced)];
	const inTokens = (cost: number) => shortCount(Math.round(cost));
	const notes = [
		replayed.length < estimates.length && describeFolded(estimates.filter(({ saved }) => saved)),
		skippedLines > 0 && `Skipped ${plural(skippedLines, "line")}: cut off, or not understood.`,
		skippedFiles.length > 0 &&
			`Skipped ${plural(skippedFiles.length, "file")}${skippedFiles.length > 1 ? ", such as" : ":"} ${skippedFiles[0]}`,
	];
	const sections = [
		priced.length > 0 ? describeGroup(priced, formatDollars, "") : [],
		unpriced.length > 0 ? describeGroup(unpriced, inTokens, " input tokens' worth") : [],
		notes.flatMap((note) => note || []),
		replayed.length > 0 ? LIMITS.split("\n") : [],
	];
	return sections.filter((lines) => lines.length > 0).flatMap((lines, at) => (at > 0 ? ["", ...lines] : lines));
}
