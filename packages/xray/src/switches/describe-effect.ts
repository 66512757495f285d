// How many tokens applying the marks (see marks.ts) would remove or add.
import { estimateTokens } from "@pi-lean/core/cost";
import { CORE_TOOLS, isSchema, skillEntry } from "@pi-lean/core/inventory";
import { RECALL_TOOL } from "@pi-lean/core/session";
import { formatCount, sum } from "@pi-lean/core/text";
import type { Report } from "../measure/build-report.ts";
import { isOffered } from "../measure/deferral-switches.ts";
import { flatten, type MeasuredPiece, type Row, tokensOf } from "../measure/row.ts";
import { type DeferralSwitch, isResource, isToolOrDeferral, type Switch } from "../measure/switches.ts";
import { nonEmpty } from "../non-empty.ts";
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

/** A mark can be a copy of its row's switch, so the two are compared by this id and not by identity. */
const idOf = (each: Switch): string => `${each.kind} ${"of" in each ? each.of : ""} ${each.name}`;

function rowsRemovedBy(goingOff: Switch[], { rows }: Report): Row[] {
	const paths = new Set(goingOff.filter(isResource).map(({ path }) => path));
	const ids = new Set(goingOff.map(idOf));
	function isRemoved({ resource, connectedBy, switch: rowSwitch, deferral }: Row): boolean {
		if (deferral && ids.has(idOf(deferral))) return true;
		if ((resource && goingOff.includes(resource)) || (connectedBy && paths.has(connectedBy))) return true;
		if (!rowSwitch || !ids.has(idOf(rowSwitch))) return false;
		// A tool that only scripts call stays in codemode's list even when it is off.
		return rowSwitch.kind === "mcp" || rowSwitch.reach !== "script";
	}
	return flatten(flatten(rows).filter(isRemoved));
}

function piecesOf(removedRows: Row[], goingOff: Switch[]): MeasuredPiece[] {
	const pieces = new Set(removedRows.flatMap(({ pieces = [] }) => pieces));
	// When an extension that overrides one of pi's tools is turned off, pi's own tool comes back, so nothing is saved.
	const staying = CORE_TOOLS.filter((tool) => !goingOff.some((each) => isToolOrDeferral(each) && each.name === tool));
	return [...pieces].filter(({ owner, key }) => owner !== "tool" || !staying.includes(key));
}

/** The tokens of skills that would enter the prompt: those turned on, and those hidden by a namesake that goes off. */
function tokensOfNewSkills(marks: Marks, { resources, scale }: Report): number {
	const willBeOn = resources.filter((each) => each.kind === "skill" && each.enabled !== marks.has(each));
	// Of several skills with one name, the loaded one stays loaded. It is sorted last, so it wins in the map.
	const loadedLast = willBeOn.toSorted((a, b) => Number(a.loaded) - Number(b.loaded));
	const skillByName = new Map(loadedLast.map((skill) => [skill.name, skill]));
	const names = new Set([...marks].filter(isResource).map(({ name }) => name));
	const newlyLoaded = [...skillByName.values()].filter(({ loaded, name }) => !loaded && names.has(name));
	return Math.round(scale * sum(newlyLoaded.map(({ skill }) => (skill ? estimateTokens(skillEntry(skill)) : 0))));
}

/** The tokens that the marked deferrals add to the tools' schemas and to the list of skills. Either can be negative. */
function tokensAddedByDeferrals(marks: Marks, { rows, loaderTokens, scale }: Report) {
	const offered = new Set(flatten(rows).flatMap((row) => (row.deferral && isOffered(row) ? idOf(row.deferral) : [])));
	// A deferral switch is on while its tool or skill is declared in full. A mark's `enabled` is the state before.
	const changing = [...marks]
		.filter((each) => each.kind === "deferral")
		.filter((each) => each.enabled === each.isOnNow && offered.has(idOf(each)));
	const deferring = changing.filter(({ enabled }) => enabled);
	const undeferring = changing.filter(({ enabled }) => !enabled);
	const listingsOf = (switches: DeferralSwitch[]) => sum(switches.map((each) => each.listingTokens()));
	const restored = (of: DeferralSwitch["of"]) =>
		sum(undeferring.map((each) => (each.of === of && !each.isLoaded ? each.fullTokens() : 0)));
	const addedToLoader = (deferring.length > 0 ? loaderTokens : 0) + listingsOf(deferring) - listingsOf(undeferring);
	return {
		tools: Math.round(scale * (addedToLoader + restored("tool"))),
		skills: Math.round(scale * restored("skill")),
		changesLoader: changing.length > 0,
		hiddenTools: new Set(deferring.flatMap(({ of, name }) => (of === "tool" ? name : []))),
	};
}

/** An extension or a server that is off has told pi of no tools, so their tokens are unknown. */
function headlineFor(saved: number, addsUnknownTools: boolean): string {
	const amount = `${saved < 0 ? "adds" : "removes"} ${formatCount(Math.abs(saved))} tokens`;
	if (!addsUnknownTools) return amount;
	return `${saved === 0 ? "" : `${amount} and `}adds the tools of what is turned on`;
}

export function effectOf(marks: Marks, report: Report): Effect {
	const { appendsChanges, pieces, scale } = report;
	const goingOff = [...marks].filter(({ enabled }) => enabled);
	const removedRows = rowsRemovedBy(goingOff, report);
	const removed = piecesOf(removedRows, goingOff);
	// `load_tools` stops listing a deferred tool or skill that is turned off.
	const changesListing = removedRows.some((row) => row.deferral?.isOnNow === false && isOffered(row));
	const byDeferrals = tokensAddedByDeferrals(marks, report);
	const addedSkills = tokensOfNewSkills(marks, report) + byDeferrals.skills;
	// A tool that was turned off from the next conversation is still declared, so turning it on adds nothing.
	const toGoOn = [...marks].filter((each) => !each.enabled && !(each.kind === "tool" && each.isOnNow));
	const addedTools =
		byDeferrals.tools + Math.round(scale * sum(toGoOn.map((each) => (each.kind === "tool" ? each.schemaTokens() : 0))));
	// When the last skill goes, pi also drops its instructions on how to use skills.
	const skillsLeft = pieces.filter((piece) => piece.section === "skills" && !removed.includes(piece));
	if (addedSkills === 0 && !skillsLeft.some(({ owner }) => owner === "skill")) removed.push(...skillsLeft);
	const saved = tokensOf(removed) - addedSkills - addedTools;
	const addsUnknownTools = toGoOn.some(({ kind }) => kind === "extension" || kind === "mcp");

	const changesTools =
		addedTools > 0 || byDeferrals.changesLoader || changesListing || addsUnknownTools || removed.some(isSchema);
	const changesPrompt = addedSkills > 0 || !removed.every(isSchema);
	let firstChangedPart: Effect["firstChangedPart"];
	// Deferring also removes the tool from earlier system messages, so it misses the cache on every model.
	if (byDeferrals.hiddenTools.size > 0 || (changesTools && !appendsChanges.tools)) firstChangedPart = "tools";
	else if (changesPrompt && !appendsChanges.sections) firstChangedPart = "prompt";

	// Some models keep the old prompt text, and get each changed section again in full after it. For them the context can
	// grow until the next compaction.
	const stillSent = removed.filter((piece) =>
		isSchema(piece) ? appendsChanges.tools && !byDeferrals.hiddenTools.has(piece.key) : appendsChanges.sections,
	);
	const appended = new Set(stillSent.map(({ section }) => section));
	if (addedSkills > 0 && appendsChanges.sections) appended.add("skills");
	const resent = pieces.filter((piece) => piece.section && appended.has(piece.section) && !stillSent.includes(piece));
	return {
		headline: headlineFor(saved, addsUnknownTools),
		savedNow: saved - tokensOf(stillSent) - tokensOf(resent),
		isAppended: appended.size > 0,
		firstChangedPart,
	};
}

/** Warns of features that stop working when a marked tool is turned off. */
export function describeLosses(marks: Marks): string {
	const isGoingOff = (tool: string) =>
		[...marks].some(({ kind, name, enabled }) => kind === "tool" && name === tool && enabled);
	return nonEmpty([
		isGoingOff(RECALL_TOOL) && "Without smart_recall nothing more is folded, and the model cannot get back what is.",
		isGoingOff("read") && "Without read the model opens skills with bash, and without both pi lists none.",
	]).join(" ");
}

export function describeEffect(marks: Marks, report: Report): string {
	const { headline, savedNow, isAppended } = effectOf(marks, report);
	if (!isAppended) return headline;
	const growth = `${savedNow > 0 ? "−" : "+"}${formatCount(Math.abs(savedNow))}`;
	return `${headline} after compaction or in a new session; until then ${growth}`;
}
