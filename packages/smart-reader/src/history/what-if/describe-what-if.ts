import { describeSaving, isTooSmallToShow } from "@pi-lean/core/cost/ledger";
import { describeSkipped } from "@pi-lean/core/recordings";
import { cutText, formatCount, formatDollars, plural, shortCount, sum, withGaps } from "@pi-lean/core/text";
import type { Estimate } from "./estimate-session.ts";
import type { WhatIf } from "./what-if.ts";

const MAX_ROWS = 10;
const MAX_TITLE_CHARS = 30;
const WIDTHS = [9, 14, 7, 9, 7];

const CAVEATS = [
	"This is an estimate, from a replay in which the model repeats its recorded",
	"replies. It cannot show how a live model would react, and counts no outlines.",
	"Other branches and compactions cost what they did. Nothing was changed.",
];

const totalOf = (some: readonly Estimate[], key: "cost" | "withFolding" | "replies" | "folds" | "recoveries"): number =>
	sum(some.map((each) => each[key]));

const row = (cells: string[], title: string): string =>
	`${cells.map((cell, at) => cell.padStart(WIDTHS[at] ?? 0)).join("")}  ${title}`;

function tableOf(estimates: readonly Estimate[], format: (cost: number) => string): string[] {
	function line(some: readonly Estimate[], title: string): string {
		const cost = totalOf(some, "cost");
		const withFolding = totalOf(some, "withFolding");
		const counts = [totalOf(some, "replies"), totalOf(some, "folds")].map(formatCount);
		return row([format(cost), format(withFolding), (withFolding / cost).toFixed(2), ...counts], title);
	}
	const sorted = estimates.toSorted((a, b) => b.cost - a.cost);
	const shown = sorted.length > MAX_ROWS + 1 ? sorted.slice(0, MAX_ROWS) : sorted;
	const rest = sorted.slice(shown.length);
	return [
		row(["cost", "with folding", "share", "replies", "folds"], "Session"),
		...shown.map((each) => line([each], cutText(each.title, MAX_TITLE_CHARS))),
		...(rest.length > 0 ? [line(rest, `and ${formatCount(rest.length)} more`)] : []),
	];
}

const inTokens = (cost: number): string => shortCount(Math.round(cost));

/** Describes sessions that all have prices, or that all have none. */
function describeGroup(estimates: readonly Estimate[], otherModel: string | undefined): string[] {
	if (!estimates[0]) return [];
	const { isPriced } = estimates[0];
	const cost = totalOf(estimates, "cost");
	const saved = cost - totalOf(estimates, "withFolding");
	const percent = `${Math.round((100 * Math.abs(saved)) / cost)}%`;
	const sessions = plural(estimates.length, "session");
	const verb = saved >= 0 ? "saved" : "added";
	const whose = otherModel ? `${sessions} would cost on ${otherModel}` : `${sessions} cost`;
	const headline = isPriced
		? `Folding would have ${verb} about ${formatDollars(Math.abs(saved))} (${percent}) ${saved >= 0 ? "of" : "to"} the ${formatDollars(cost)} that ${whose}.`
		: `Folding would have ${verb} about ${percent} on ${sessions} with no recorded prices. Costs are in input tokens, and --model gives dollars.`;
	const folds = totalOf(estimates, "folds");
	return [
		headline,
		folds > 0
			? `That counts ${plural(folds, "fold")}, and ${plural(totalOf(estimates, "recoveries"), "turn")} to fetch folded text again.`
			: "No fold would have been made. The difference is the cost of pi-smart-reader's own tools.",
		"",
		...tableOf(estimates, isPriced ? formatDollars : inTokens),
	];
}

function describeNotReplayed(estimates: readonly Estimate[]): string {
	const saved = {
		cost: sum(estimates.map((each) => each.saved?.cost ?? 0)),
		tokens: sum(estimates.map((each) => each.saved?.tokens ?? 0)),
	};
	const cost = totalOf(estimates, "cost");
	const sessions = `${plural(estimates.length, "session")}${cost > 0 ? ` for ${formatDollars(cost)}` : ""}`;
	return `Not replayed: ${sessions} that ran with pi-smart-reader. pi-lean ${isTooSmallToShow(saved) ? "saved nothing" : describeSaving(saved)} there.`;
}

export function describeWhatIf({ estimates, otherModel, ...skipped }: WhatIf): string[] {
	const replayed = estimates.filter(({ saved }) => !saved);
	const priced = replayed.filter(({ isPriced }) => isPriced);
	const unpriced = replayed.filter(({ isPriced }) => !isPriced);
	const notReplayed = estimates.filter(({ saved }) => saved);
	return withGaps([
		describeGroup(priced, otherModel),
		describeGroup(unpriced, otherModel),
		[...(notReplayed.length > 0 ? [describeNotReplayed(notReplayed)] : []), ...describeSkipped(skipped)],
		replayed.length > 0 ? CAVEATS : [],
	]);
}
