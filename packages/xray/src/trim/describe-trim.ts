// A trim's proposal, in few enough lines for a dialog in a small terminal.
import { cutText, formatCount, formatDollars, plural, printable, shortCount, sum } from "@pi-lean/core/text";
import type { Candidate, TrimPlan } from "./plan-trim.ts";
import { HISTORY_DAYS } from "./read-history.ts";

const MAX_GROUPS = 6;
const MAX_LINE_CHARS = 76;
const MAX_GROUP_NAME_CHARS = 24;

export function countOf(candidates: readonly Candidate[]): string {
	const counts = (["tool", "skill"] as const).map((of) => ({
		of,
		count: candidates.filter((each) => each.of === of).length,
	}));
	return counts.flatMap(({ of, count }) => (count > 0 ? plural(count, of) : [])).join(" and ");
}

const tokensOf = (candidates: readonly Candidate[]): number => sum(candidates.map(({ tokens }) => tokens));

function groupLine(name: string, chosen: TrimPlan["chosen"], conversations: number): string {
	const usedIn = new Set(chosen.flatMap((each) => each.usedIn)).size;
	const use = conversations === 0 ? "" : usedIn === 0 ? ", unused" : `, used in ${usedIn}`;
	const start = `${formatCount(tokensOf(chosen)).padStart(6)}  ${cutText(name, MAX_GROUP_NAME_CHARS)}${use}: `;
	const names = chosen.map((each) => each.name).join(", ");
	return cutText(
		printable(start + (start.length + names.length <= MAX_LINE_CHARS ? names : `${countOf(chosen)} (${names})`)),
		MAX_LINE_CHARS,
	);
}

export function describeSaving({ tokens, dollarsPerMonth }: TrimPlan): string {
	const dollars = dollarsPerMonth === undefined ? "" : `, and about ${formatDollars(dollarsPerMonth)} a month`;
	return `${formatCount(tokens)} tokens in each request${dollars}`;
}

/** One short line, for the view. */
export function describeHint({ tokens, dollarsPerMonth }: TrimPlan): string {
	const dollars = dollarsPerMonth === undefined ? "" : `, ${formatDollars(dollarsPerMonth)} a month`;
	return `/xray trim would save ${shortCount(tokens)} tokens a request${dollars}`;
}

export function describeBasis({ conversations, keptCount }: TrimPlan): string {
	if (conversations === 0)
		return `No conversation of the last ${HISTORY_DAYS} days is recorded, so all counts as unused.`;
	const kept =
		keptCount > 0 ? ` ${keptCount} that you use often ${keptCount === 1 ? "stays as it is" : "stay as they are"}.` : "";
	return `Going by ${plural(conversations, "conversation")} in the last ${HISTORY_DAYS} days.${kept}`;
}

export function describeProposal(plan: TrimPlan): string {
	const groups = [...Map.groupBy(plan.chosen, ({ group }) => group)].sort(([, a], [, b]) => tokensOf(b) - tokensOf(a));
	const listed = groups.length > MAX_GROUPS ? groups.slice(0, MAX_GROUPS - 1) : groups;
	const others = groups.slice(listed.length);
	return [
		...listed.map(([name, chosen]) => groupLine(name, chosen, plan.conversations)),
		...(others.length > 0
			? [
					groupLine(
						`${others.length} more sources`,
						others.flatMap(([, chosen]) => chosen),
						plan.conversations,
					),
				]
			: []),
		describeBasis(plan),
		`That saves ${describeSaving(plan)}.`,
		"The model still sees their names, and loads one when it needs it.",
	].join("\n");
}
