// How many tokens switching what is marked would remove or add.
import { estimateTokens } from "@pi-lean/core/cost";
import { CORE_TOOLS, type Resource, skillEntry } from "@pi-lean/core/inventory";
import { formatCount, sum } from "@pi-lean/core/text";
import type { Report } from "../measure/build-report.ts";
import { isOffered } from "../measure/deferral-switches.ts";
import { type MeasuredPiece, type Row, withDescendants } from "../measure/row.ts";
import { type DeferralSwitch, isResource } from "../measure/switches.ts";
import type { Marks } from "./marks.ts";

export interface Effect {
	/** The effect in a new conversation, such as "removes 120 tokens". */
	headline: string;
	/** How many tokens each request of this conversation loses. Negative if the requests grow. */
	savedNow: number;
	/** The model keeps its old prompt, and is sent the change after it. */
	isAppended: boolean;
	/** The first part of the request that changes in place, which puts the rest out of the prompt cache. */
	firstChangedPart?: "tools" | "prompt";
}

const tokensOf = (pieces: MeasuredPiece[]): number => sum(pieces.map(({ tokens }) => tokens));

function rowsRemovedBy(marks: Marks, { rows }: Report): Row[] {
	const off = [...marks].filter(({ enabled }) => enabled);
	const paths = new Set(off.filter(isResource).map(({ path }) => path));
	const names = new Set(off.map(({ kind, name }) => `${kind} ${name}`));
	const deferred = new Set(off.flatMap((each) => (each.kind === "deferral" ? `${each.of} ${each.name}` : [])));
	function isTurnedOff({ resource, connectedBy, switch: rowSwitch, deferral }: Row): boolean {
		if (deferral && deferred.has(`${deferral.of} ${deferral.name}`)) return true;
		if ((resource && off.includes(resource)) || (connectedBy && paths.has(connectedBy))) return true;
		if (!rowSwitch || !names.has(`${rowSwitch.kind} ${rowSwitch.name}`)) return false;
		return rowSwitch.kind === "mcp" || rowSwitch.reach !== "script";
	}
	return rows.flatMap(withDescendants).filter(isTurnedOff).flatMap(withDescendants);
}

function piecesOf(removedRows: Row[], marks: Marks): MeasuredPiece[] {
	const pieces = new Set(removedRows.flatMap(({ pieces = [] }) => pieces));
	const isMarked = (tool: string) =>
		[...marks].some((each) => each.name === tool && each.enabled && (each.kind === "tool" || each.kind === "deferral"));
	// When an extension that overrides one of pi's tools is turned off, pi's own tool comes back, so nothing is saved.
	return [...pieces].filter(({ owner, key }) => !(owner === "tool" && CORE_TOOLS.includes(key)) || isMarked(key));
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
	const names = new Set([...marks].filter(isResource).map(({ name }) => name));
	const newlyLoaded = [...skillByName.values()].filter(({ loaded, name }) => !loaded && names.has(name));
	return Math.round(scale * sum(newlyLoaded.map(({ skill }) => (skill ? estimateTokens(skillEntry(skill)) : 0))));
}

/** The tokens that the marked deferrals add to the tools' schemas and to the list of skills. Either can be negative. */
function tokensAddedByDeferrals(marks: Marks, { rows, loaderTokens, scale }: Report) {
	const offered = rows.flatMap(withDescendants).filter((row) => row.deferral && isOffered(row));
	const offeredNames = new Set(offered.map(({ deferral }) => `${deferral?.of} ${deferral?.name}`));
	const changing = [...marks]
		.filter((each) => each.kind === "deferral")
		.filter(({ of, name, enabled, isOnNow }) => enabled === isOnNow && offeredNames.has(`${of} ${name}`));
	const deferring = changing.filter(({ enabled }) => enabled);
	const undeferring = changing.filter(({ enabled }) => !enabled);
	const listingsOf = (switches: DeferralSwitch[]) => sum(switches.map((each) => each.listingTokens()));
	const restored = (of: DeferralSwitch["of"]) =>
		sum(undeferring.map((each) => (each.of === of && !each.isLoaded ? each.fullTokens() : 0)));
	const loader = (deferring.length > 0 ? loaderTokens : 0) + listingsOf(deferring) - listingsOf(undeferring);
	return {
		tools: Math.round(scale * (loader + restored("tool"))),
		skills: Math.round(scale * restored("skill")),
		changesLoader: changing.length > 0,
		hiddenTools: new Set(deferring.flatMap(({ of, name }) => (of === "tool" ? name : []))),
	};
}

export function effectOf(marks: Marks, report: Report): Effect {
	const { stillSendsOld, pieces, scale } = report;
	const removedRows = rowsRemovedBy(marks, report);
	const removed = piecesOf(removedRows, marks);
	const changesListing = removedRows.some((row) => row.deferral?.isOnNow === false && isOffered(row));
	const byDeferrals = tokensAddedByDeferrals(marks, report);
	const addedSkills = tokensAddedBy(marks, report) + byDeferrals.skills;
	// A tool that was turned off from the next conversation is still declared, so turning it on adds nothing.
	const toGoOn = [...marks].filter((each) => !each.enabled && !(each.kind === "tool" && each.isOnNow));
	const addedTools =
		byDeferrals.tools + Math.round(scale * sum(toGoOn.map((each) => (each.kind === "tool" ? each.schemaTokens() : 0))));
	// When the last skill goes, pi also drops its instructions on how to use skills.
	const skillsLeft = pieces.filter((piece) => piece.section === "skills" && !removed.includes(piece));
	if (addedSkills === 0 && !skillsLeft.some(({ owner }) => owner === "skill")) removed.push(...skillsLeft);
	const saved = tokensOf(removed) - addedSkills - addedTools;
	const addsUnknownTools = toGoOn.some(({ kind }) => kind === "extension" || kind === "mcp");
	const amount = `${saved < 0 ? "adds" : "removes"} ${formatCount(Math.abs(saved))} tokens`;
	const unknownAddition = "adds the tools of what is turned on";
	const headline = addsUnknownTools ? (saved === 0 ? unknownAddition : `${amount} and ${unknownAddition}`) : amount;

	const changesTools =
		addedTools > 0 ||
		byDeferrals.changesLoader ||
		changesListing ||
		addsUnknownTools ||
		removed.some(({ section }) => section === undefined);
	const changesPrompt = addedSkills > 0 || removed.some(({ section }) => section !== undefined);
	// A deferred tool is taken out of the earlier text too, on every model.
	const changesToolsInPlace = byDeferrals.hiddenTools.size > 0 || (changesTools && !stillSendsOld.tools);
	const firstChangedPart = changesToolsInPlace
		? "tools"
		: changesPrompt && !stillSendsOld.sections
			? "prompt"
			: undefined;

	// Some models keep the old prompt text, and get each changed section again in full after it. For them the context can
	// grow until the next compaction.
	const removedButStillSent = removed.filter(({ section, key }) =>
		section === undefined ? stillSendsOld.tools && !byDeferrals.hiddenTools.has(key) : stillSendsOld.sections,
	);
	const isAppended = removedButStillSent.length > 0 || (addedSkills > 0 && stillSendsOld.sections);
	const resentSections = new Set([
		...removedButStillSent.map(({ section }) => section),
		...(addedSkills > 0 && stillSendsOld.sections ? ["skills"] : []),
	]);
	const resentPieces = pieces.filter(
		(piece) => piece.section && resentSections.has(piece.section) && !removedButStillSent.includes(piece),
	);
	return {
		headline,
		savedNow: saved - tokensOf(removedButStillSent) - tokensOf(resentPieces),
		isAppended,
		firstChangedPart,
	};
}

/** Warns of features that stop working when a marked tool is turned off. */
export function describeLosses(marks: Marks): string {
	const isOff = (tool: string) =>
		[...marks].some(({ kind, name, enabled }) => kind === "tool" && name === tool && enabled);
	return [
		isOff("smart_recall") && "Without smart_recall nothing more is folded, and the model cannot get back what is.",
		isOff("read") && "Without read the model opens skills with bash, and without both pi lists none.",
	]
		.filter(Boolean)
		.join(" ");
}

export function describeEffect(marks: Marks, report: Report): string {
	const { headline, savedNow, isAppended } = effectOf(marks, report);
	if (!isAppended) return headline;
	const growth = `${savedNow > 0 ? "−" : "+"}${formatCount(Math.abs(savedNow))}`;
	return `${headline} after compaction or in a new session; until then ${growth}`;
}
