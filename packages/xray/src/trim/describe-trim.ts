// What `/xray trim` proposes to defer, in few enough lines for a dialog in a small terminal.
import { cutText, formatCount, formatDollars, plural, printable, shortCount } from "@pi-lean/core/text";
import { tokensOf } from "../measure/row.ts";
import { nonEmpty } from "../non-empty.ts";
import type { Candidate, TrimPlan } from "./plan-trim.ts";
import { HISTORY_DAYS } from "./read-history.ts";

const MAX_GROUPS = 6;
const MAX_LINE_CHARS = 76;
const MAX_GROUP_NAME_CHARS = 24;

export const namesOf = (candidates: readonly Candidate[], of: Candidate["of"]): string[] =>
	candidates.flatMap((each) => (each.of === of ? each.name : []));

/** Such as "2 tools and 1 skill". */
export function countOf(candidates: readonly Candidate[]): string {
	const tools = namesOf(candidates, "tool").length;
	const skills = candidates.length - tools;
	return nonEmpty([tools > 0 && plural(tools, "tool"), skills > 0 && plural(skills, "skill")]).join(" and ");
}

function groupLine(name: string, chosen: TrimPlan["chosen"], conversations: number): string {
	const usedIn = new Set(chosen.flatMap((each) => each.usedIn)).size;
	const use = conversations === 0 ? "" : usedIn === 0 ? ", unused" : `, used in ${usedIn}`;
	const start = `${formatCount(tokensOf(chosen)).padStart(6)}  ${cutText(name, MAX_GROUP_NAME_CHARS)}${use}: `;
	const names = chosen.map((each) => each.name).join(", ");
	const fits = start.length + names.length <= MAX_LINE_CHARS;
	return cutText(printable(start + (fits ? names : `${countOf(chosen)} (${names})`)), MAX_LINE_CHARS);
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
	if (groups.length > MAX_GROUPS) {
		const others = groups.splice(MAX_GROUPS - 1);
		groups.push([`${others.length} more sources`, others.flatMap(([, chosen]) => chosen)]);
	}
	const dollars =
		plan.dollarsPerMonth === undefined ? "" : `, and about ${formatDollars(plan.dollarsPerMonth)} a month`;
	return [
		...groups.map(([name, chosen]) => groupLine(name, chosen, plan.conversations)),
		describeBasis(plan),
		`That saves ${formatCount(plan.tokens)} tokens in each request${dollars}.`,
		"The model still sees their names, and loads one when it needs it.",
	].join("\n");
}
