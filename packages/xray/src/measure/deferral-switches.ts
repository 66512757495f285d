// Gives each row of a tool or a skill its deferral switch. On means declared in full, and off means deferred.
import type { ExtensionAPI, Skill, ToolInfo } from "@earendil-works/pi-coding-agent";
import { estimateTokens } from "@pi-lean/core/cost";
import { schemaText, skillEntry } from "@pi-lean/core/inventory";
import { listedByCodemode } from "../on-demand/codemode-only.ts";
import { isBuiltInTool, isToolDeferredBy, whyNeverDeferred } from "../on-demand/deferrals.ts";
import { toolListing } from "../on-demand/describe-loader.ts";
import type { OnDemand } from "../on-demand/index.ts";
import { isOffIn, type Lists } from "../tools/tool-list.ts";
import { deferralNote } from "./notes.ts";
import { flatten, type Row } from "./row.ts";
import { type DeferralSwitch, isSetByProjectIn } from "./switches.ts";

/** A tool that only scripts or pi's tool search can reach sends no schema anyway, so deferring saves nothing. */
export const canDeferTool = ({ name, exposure }: ToolInfo): boolean =>
	!whyNeverDeferred(name) && (exposure === "direct" || exposure === "model-only");

function toolDeferral(tool: ToolInfo, { deferredTools: list }: Lists, onDemand: OnDemand): DeferralSwitch {
	return {
		kind: "deferral",
		of: "tool",
		name: tool.name,
		enabled: !isToolDeferredBy(list, tool),
		isOnNow: !onDemand.defersTool(tool),
		isSetByProject: isSetByProjectIn(list, tool.name),
		isBuiltIn: isBuiltInTool(tool),
		isLoaded: onDemand.loadedTools().includes(tool.name),
		fullTokens: () => estimateTokens(schemaText(tool)),
		listingTokens: () => estimateTokens(toolListing(tool, onDemand.snippetOf(tool))),
	};
}

function skillDeferral(skill: Skill, { deferredSkills: list }: Lists, onDemand: OnDemand): DeferralSwitch {
	return {
		kind: "deferral",
		of: "skill",
		name: skill.name,
		enabled: !isOffIn(list, skill.name),
		isOnNow: !onDemand.defersSkill(skill.name),
		isSetByProject: isSetByProjectIn(list, skill.name),
		fullTokens: () => estimateTokens(skillEntry(skill)),
		listingTokens: () => estimateTokens(`${skill.name},`),
	};
}

export function addDeferralSwitches(rows: Row[], pi: ExtensionAPI, lists: Lists, onDemand: OnDemand): void {
	const tools = new Map(pi.getAllTools().map((tool) => [tool.name, tool]));
	const isListed = listedByCodemode(pi);
	for (const row of flatten(rows)) {
		const tool = row.kind === "tool" ? tools.get(row.name) : undefined;
		const skill = row.resource?.skill;
		if (tool && canDeferTool(tool))
			row.deferral = { ...toolDeferral(tool, lists, onDemand), isListedByCodemode: isListed(tool) };
		if (skill && !skill.disableModelInvocation) row.deferral = skillDeferral(skill, lists, onDemand);
		const note = row.deferral && isOffered(row) && deferralNote(row.deferral);
		if (note) row.note = note;
	}
}

/** Whether the model is told of the row's tool or skill, in full or by name. */
export function isOffered({ switch: rowSwitch, resource }: Row): boolean {
	if (rowSwitch?.kind === "tool") return rowSwitch.isOnNow && rowSwitch.reach === "declared";
	return resource?.loaded === true;
}
