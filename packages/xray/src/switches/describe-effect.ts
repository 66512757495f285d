// What a set of marks would do to the context. Plain data in and out.
import { estimateTokens, sum } from "@pi-lean/core/budget";
import { CORE_TOOLS, type Resource, skillEntry } from "@pi-lean/core/inventory";
import { formatCount } from "@pi-lean/core/text";
import type { Report } from "../measure/build-report.ts";
import { type Share, withDescendants } from "../measure/row.ts";

/** A marked resource is to be switched: off if it is on, and on if it is off. */
export type Marks = ReadonlySet<Resource>;

const tokensOf = (shares: Share[]): number => sum(shares.map(({ tokens }) => tokens));

function removedBy(marks: Marks, { rows }: Report): Share[] {
	const off = new Set([...marks].filter(({ enabled }) => enabled));
	const paths = new Set([...off].map(({ path }) => path));
	const going = rows
		.flatMap(withDescendants)
		.filter(({ resource, via }) => (resource && off.has(resource)) || (via && paths.has(via)));
	const shares = new Set(going.flatMap(withDescendants).flatMap(({ shares = [] }) => shares));
	// pi's own tool comes back in place of an extension's of the same name.
	return [...shares].filter(({ owner, key }) => !(owner === "tool" && CORE_TOOLS.includes(key)));
}

/** Skills that come into the prompt: those turned on, and namesakes that a skill being turned off was hiding. */
function addedBy(marks: Marks, { resources, scale }: Report): number {
	const winners = new Map<string, Resource>();
	const skills = resources.filter((each) => each.kind === "skill" && each.enabled !== marks.has(each));
	for (const skill of skills.toSorted((a, b) => Number(a.loaded) - Number(b.loaded))) winners.set(skill.name, skill);
	const names = new Set([...marks].map(({ name }) => name));
	const coming = [...winners.values()].filter(({ loaded, name }) => !loaded && names.has(name));
	return Math.round(scale * sum(coming.map(({ skill }) => (skill ? estimateTokens(skillEntry(skill)) : 0))));
}

export function describeEffect(marks: Marks, report: Report): string {
	const { keeps, shares } = report;
	const [removed, added] = [removedBy(marks, report), addedBy(marks, report)];
	// The last skill takes the words about skills with it.
	const skillsLeft = shares.filter((share) => share.section === "skills" && !removed.includes(share));
	if (added === 0 && !skillsLeft.some(({ owner }) => owner === "skill")) removed.push(...skillsLeft);
	const saved = tokensOf(removed) - added;
	const mayAdd = [...marks].some(({ kind, enabled }) => kind === "extension" && !enabled);
	const amount = `${saved < 0 ? "adds" : "removes"} ${formatCount(Math.abs(saved))} tokens`;
	const unknown = "adds the tools of what is turned on";
	const headline = mayAdd ? (saved === 0 ? unknown : `${amount} and ${unknown}`) : amount;

	// Such a model gets a changed section again in full, after the old one.
	const lingering = removed.filter(({ section }) => (section === undefined ? keeps.tools : keeps.sections));
	if (lingering.length === 0 && !(added > 0 && keeps.sections)) return headline;
	const resent = new Set([...lingering.map(({ section }) => section), ...(added > 0 ? ["skills"] : [])]);
	const staying = shares.filter((share) => share.section && resent.has(share.section) && !lingering.includes(share));
	const growth = tokensOf(staying) + added - (tokensOf(removed) - tokensOf(lingering));
	const meanwhile = `${growth < 0 ? "−" : "+"}${formatCount(Math.abs(growth))}`;
	return `${headline} after compaction or in a new session; until then ${meanwhile}`;
}
