// Says in words how many tokens switching the marked resources would remove or add.
import { estimateTokens, sum } from "@pi-lean/core/budget";
import { CORE_TOOLS, type Resource, skillEntry } from "@pi-lean/core/inventory";
import { formatCount } from "@pi-lean/core/text";
import type { Report } from "../measure/build-report.ts";
import { type Share, withDescendants } from "../measure/row.ts";

/** A marked resource is to be switched: off if it is on, and on if it is off. */
export type Marks = ReadonlySet<Resource>;

const tokensOf = (shares: Share[]): number => sum(shares.map(({ tokens }) => tokens));

function sharesRemovedBy(marks: Marks, { rows }: Report): Share[] {
	const off = new Set([...marks].filter(({ enabled }) => enabled));
	const paths = new Set([...off].map(({ path }) => path));
	const rowsTurnedOff = rows
		.flatMap(withDescendants)
		.filter(({ resource, via }) => (resource && off.has(resource)) || (via && paths.has(via)));
	const shares = new Set(rowsTurnedOff.flatMap(withDescendants).flatMap(({ shares = [] }) => shares));
	// pi's own tool comes back in place of an extension's of the same name.
	return [...shares].filter(({ owner, key }) => !(owner === "tool" && CORE_TOOLS.includes(key)));
}

/**
 * The tokens of the skills that would enter the prompt: those turned on, and those that were hidden by a skill of the
 * same name that is turned off.
 */
function tokensAddedBy(marks: Marks, { resources, scale }: Report): number {
	const skillByName = new Map<string, Resource>();
	const skills = resources.filter((each) => each.kind === "skill" && each.enabled !== marks.has(each));
	for (const skill of skills.toSorted((a, b) => Number(a.loaded) - Number(b.loaded)))
		skillByName.set(skill.name, skill);
	const names = new Set([...marks].map(({ name }) => name));
	const newlyLoaded = [...skillByName.values()].filter(({ loaded, name }) => !loaded && names.has(name));
	return Math.round(scale * sum(newlyLoaded.map(({ skill }) => (skill ? estimateTokens(skillEntry(skill)) : 0))));
}

export function describeEffect(marks: Marks, report: Report): string {
	const { keeps, shares } = report;
	const [removed, added] = [sharesRemovedBy(marks, report), tokensAddedBy(marks, report)];
	// When the last skill goes, pi also drops its instructions on how to use skills.
	const skillsLeft = shares.filter((share) => share.section === "skills" && !removed.includes(share));
	if (added === 0 && !skillsLeft.some(({ owner }) => owner === "skill")) removed.push(...skillsLeft);
	const saved = tokensOf(removed) - added;
	const turnsOnExtension = [...marks].some(({ kind, enabled }) => kind === "extension" && !enabled);
	const amount = `${saved < 0 ? "adds" : "removes"} ${formatCount(Math.abs(saved))} tokens`;
	const unknownAddition = "adds the tools of what is turned on";
	const headline = turnsOnExtension ? (saved === 0 ? unknownAddition : `${amount} and ${unknownAddition}`) : amount;

	// Some models keep the old prompt text, and get each changed section again in full after it. For them the context can
	// grow until the next compaction.
	const removedButStillSent = removed.filter(({ section }) => (section === undefined ? keeps.tools : keeps.sections));
	if (removedButStillSent.length === 0 && !(added > 0 && keeps.sections)) return headline;
	const resentSections = new Set([
		...removedButStillSent.map(({ section }) => section),
		...(added > 0 ? ["skills"] : []),
	]);
	const resentShares = shares.filter(
		(share) => share.section && resentSections.has(share.section) && !removedButStillSent.includes(share),
	);
	const growth = tokensOf(resentShares) + added - (tokensOf(removed) - tokensOf(removedButStillSent));
	const growthText = `${growth < 0 ? "−" : "+"}${formatCount(Math.abs(growth))}`;
	return `${headline} after compaction or in a new session; until then ${growthText}`;
}
