// How many tokens switching what is marked would remove or add.
import { estimateTokens } from "@pi-lean/core/cost";
import { CORE_TOOLS, type Resource, skillEntry } from "@pi-lean/core/inventory";
import { formatCount, sum } from "@pi-lean/core/text";
import type { Report } from "../measure/build-report.ts";
import { type MeasuredPiece, type Row, withDescendants } from "../measure/row.ts";
import { isResource } from "../measure/switches.ts";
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

function piecesRemovedBy(marks: Marks, { rows }: Report): MeasuredPiece[] {
	const off = [...marks].filter(({ enabled }) => enabled);
	const paths = new Set(off.filter(isResource).map(({ path }) => path));
	const names = new Set(off.map(({ kind, name }) => `${kind} ${name}`));
	function isTurnedOff({ resource, connectedBy, switch: rowSwitch }: Row): boolean {
		if ((resource && off.includes(resource)) || (connectedBy && paths.has(connectedBy))) return true;
		if (!rowSwitch || !names.has(`${rowSwitch.kind} ${rowSwitch.name}`)) return false;
		return rowSwitch.kind === "mcp" || rowSwitch.reach !== "script";
	}
	const rowsTurnedOff = rows.flatMap(withDescendants).filter(isTurnedOff);
	const pieces = new Set(rowsTurnedOff.flatMap(withDescendants).flatMap(({ pieces = [] }) => pieces));
	// When an extension that overrides one of pi's tools is turned off, pi's own tool comes back, so nothing is saved.
	return [...pieces].filter(
		({ owner, key }) => !(owner === "tool" && CORE_TOOLS.includes(key)) || names.has(`tool ${key}`),
	);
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

export function effectOf(marks: Marks, report: Report): Effect {
	const { stillSendsOld, pieces, scale } = report;
	const removed = piecesRemovedBy(marks, report);
	const addedSkills = tokensAddedBy(marks, report);
	// A tool that was turned off from the next conversation is still declared, so turning it on adds nothing.
	const toGoOn = [...marks].filter((each) => !each.enabled && !(each.kind === "tool" && each.isOnNow));
	const addedTools = Math.round(scale * sum(toGoOn.map((each) => (each.kind === "tool" ? each.schemaTokens() : 0))));
	// When the last skill goes, pi also drops its instructions on how to use skills.
	const skillsLeft = pieces.filter((piece) => piece.section === "skills" && !removed.includes(piece));
	if (addedSkills === 0 && !skillsLeft.some(({ owner }) => owner === "skill")) removed.push(...skillsLeft);
	const saved = tokensOf(removed) - addedSkills - addedTools;
	const addsUnknownTools = toGoOn.some(({ kind }) => kind === "extension" || kind === "mcp");
	const amount = `${saved < 0 ? "adds" : "removes"} ${formatCount(Math.abs(saved))} tokens`;
	const unknownAddition = "adds the tools of what is turned on";
	const headline = addsUnknownTools ? (saved === 0 ? unknownAddition : `${amount} and ${unknownAddition}`) : amount;

	const changesTools = addedTools > 0 || addsUnknownTools || removed.some(({ section }) => section === undefined);
	const changesPrompt = addedSkills > 0 || removed.some(({ section }) => section !== undefined);
	const firstChangedPart =
		changesTools && !stillSendsOld.tools ? "tools" : changesPrompt && !stillSendsOld.sections ? "prompt" : undefined;

	// Some models keep the old prompt text, and get each changed section again in full after it. For them the context can
	// grow until the next compaction.
	const removedButStillSent = removed.filter(({ section }) =>
		section === undefined ? stillSendsOld.tools : stillSendsOld.sections,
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
