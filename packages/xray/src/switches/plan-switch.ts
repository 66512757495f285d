// From `/xray on|off|defer KIND NAME` to the switches that it flips, and to the names that the command line completes.
import { type Host, listMcpServers, listResources, type Project } from "@pi-lean/core/inventory";
import { hasWildcard } from "@pi-lean/core/settings";
import type { Report } from "../measure/build-report.ts";
import { canDeferTool } from "../measure/deferral-switches.ts";
import { flatten } from "../measure/row.ts";
import { isInactiveAnyway, type Switch, serverSwitch, toolSwitches } from "../measure/switches.ts";
import { isSkillDeferredBy, isToolDeferredBy } from "../on-demand/deferrals.ts";
import { readLists } from "../tools/tool-list.ts";
import { findDeferrals } from "./find-deferrals.ts";
import { findSwitches, isOfKind, nameOf } from "./find-targets.ts";
import { type Scope, whyCannotSwitch } from "./marks.ts";

export type Action = "on" | "off" | "defer";

function switchesToDefer(report: Report, kind: string, name: string): Switch[] {
	if (kind === "prompt")
		throw new Error("a prompt template costs nothing until you use it, so there is nothing to defer");
	const toDefer = () => findDeferrals(report, kind, name, { defer: true });
	if (hasWildcard(name)) return toDefer();
	// For an unknown name, this throws an error that lists the known names.
	const canBeTurnedOff = findSwitches(report, kind, name, { turnOn: false }).length > 0;
	if (canBeTurnedOff) return toDefer();
	if (kind !== "tool" && kind !== "skill")
		throw new Error(`${name} is off. Turn it on first, so that xray can see its tools`);
	// A tool or a skill that is off is turned on as well.
	return [...toDefer(), ...findSwitches(report, kind, name, { turnOn: true })];
}

/** Empty if everything is in the wanted state already. Throws an error that says why, if the name means nothing. */
export function planSwitch(report: Report, action: Action, kind: string, name: string): Switch[] {
	if (action === "defer") return switchesToDefer(report, kind, name);
	if (action === "off") return findSwitches(report, kind, name, { turnOn: false });
	const toUndefer = findDeferrals(report, kind, name, { defer: false });
	// In two cases `on` only stops deferring: a pattern of skills, and a tool that its own extension keeps inactive.
	const isInactive = flatten(report.rows).some((row) => row.switch?.name === name && isInactiveAnyway(row.switch));
	const onlyUndefers = kind === "skill" ? hasWildcard(name) : isInactive && toUndefer.length > 0;
	return onlyUndefers ? toUndefer : [...findSwitches(report, kind, name, { turnOn: true }), ...toUndefer];
}

/** The names that the command line offers as completions: everything of this kind that the action could change. */
export async function namesToOffer(
	kind: string,
	action: Action,
	scope: Scope,
	{ pi, project, watch }: Pick<Host, "pi" | "watch"> & { project: Project },
): Promise<string[]> {
	const { tools, deferredTools, deferredSkills } = readLists(project);
	const deferrable = new Map(pi.getAllTools().flatMap((tool) => (canDeferTool(tool) ? [[tool.name, tool]] : [])));
	function canChange(each: Switch): boolean {
		const tool = kind === "tool" ? deferrable.get(each.name) : undefined;
		const isDeferredSkill = each.kind === "skill" && isSkillDeferredBy(deferredSkills, each.name);
		const isDeferred = tool ? isToolDeferredBy(deferredTools, tool) : isDeferredSkill;
		if (action === "defer") return each.enabled && !isDeferred && (kind !== "tool" || tool !== undefined);
		if (action === "on" && isDeferred) return true;
		return each.enabled === (action === "off") && !whyCannotSwitch(each, scope);
	}
	let switches: Switch[];
	if (kind === "tool") switches = [...toolSwitches(pi, tools).values()];
	else if (kind === "mcp") switches = listMcpServers(pi, project, watch).map(serverSwitch);
	else switches = (await listResources(project)).resources.filter((each) => isOfKind(each, kind));
	const names = switches.filter(canChange).map((each) => nameOf(each, kind));
	// A name with a control character cannot be typed.
	return [...new Set(names)].filter((name) => !/\p{Cc}/u.test(name));
}
