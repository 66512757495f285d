// From `/xray on|off|defer KIND NAME` to the switches that it flips, and to the names that the command line completes.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { listMcpServers, listResources, type Project, type Resource, type Watch } from "@pi-lean/core/inventory";
import { isToolPattern } from "@pi-lean/core/settings";
import type { Report } from "../measure/build-report.ts";
import { canDeferTool } from "../measure/deferral-switches.ts";
import { withDescendants } from "../measure/row.ts";
import { type Switch, serverSwitch, toolSwitches } from "../measure/switches.ts";
import { isDeferredBy, isToolDeferredBy } from "../on-demand/deferrals.ts";
import { readLists } from "../tools/tool-list.ts";
import { findDeferrals } from "./find-deferrals.ts";
import { findSwitches, isOfKind, nameOf } from "./find-targets.ts";
import { type Scope, whyCannotSwitch } from "./marks.ts";

export type Action = "on" | "off" | "defer";

function switchesToDefer(report: Report, kind: string, name: string): Switch[] {
	if (kind === "prompt")
		throw new Error("a prompt template costs nothing until you use it, so there is nothing to defer");
	if (isToolPattern(name)) return findDeferrals(report, kind, name, true);
	// This throws for an unknown name, with the names that there are.
	const thatAreOn = findSwitches(report, kind, name, false);
	if (thatAreOn.length > 0) return findDeferrals(report, kind, name, true);
	if (kind !== "tool" && kind !== "skill")
		throw new Error(`${name} is off. Turn it on first, so that xray can see its tools`);
	return [...findDeferrals(report, kind, name, true), ...findSwitches(report, kind, name, true)];
}

/** Empty if everything is in the wanted state already. Throws an error that says why, if the name means nothing. */
export function planSwitch(report: Report, action: Action, kind: string, name: string): Switch[] {
	if (action === "defer") return switchesToDefer(report, kind, name);
	if (action === "off") return findSwitches(report, kind, name, false);
	const deferred = findDeferrals(report, kind, name, false);
	// Skills take patterns only for deferring, and a deferred tool may be inactive by its extension's choice.
	const isInactive = report.rows
		.flatMap(withDescendants)
		.some(
			({ switch: each }) => each?.kind === "tool" && each.name === name && each.enabled && each.reach === "inactive",
		);
	const isOnlyDeferred = kind === "skill" ? isToolPattern(name) : isInactive && deferred.length > 0;
	return isOnlyDeferred ? deferred : [...findSwitches(report, kind, name, true), ...deferred];
}

/** The names that the command line offers as completions: everything of this kind that the action could change. */
export async function namesToOffer(
	kind: string,
	action: Action,
	scope: Scope,
	{ pi, project, watch }: { pi: ExtensionAPI; project: Project; watch: Watch },
): Promise<string[]> {
	const lists = readLists(project);
	const { deferredTools, deferredSkills } = lists;
	const canSwitch = (each: Switch) => each.enabled !== (action === "on") && !whyCannotSwitch(each, scope);
	const canChange = (each: Switch, isDeferred: boolean) =>
		action === "defer" ? each.enabled && !isDeferred : canSwitch(each) || (action === "on" && isDeferred);
	let names: string[];
	if (kind === "tool") {
		const deferrable = pi.getAllTools().filter(canDeferTool);
		const deferred = deferrable.filter((tool) => isToolDeferredBy([deferredTools.user, deferredTools.project], tool));
		names = [...toolSwitches(pi, lists.tools).values()]
			.filter((each) =>
				canChange(
					each,
					deferred.some(({ name }) => name === each.name),
				),
			)
			.map(({ name }) => name)
			.filter((name) => action !== "defer" || deferrable.some((tool) => tool.name === name));
	} else if (kind === "mcp") {
		const servers = listMcpServers(pi, project, watch).map(serverSwitch);
		names = servers.filter((each) => canChange(each, false)).map(({ name }) => name);
	} else {
		const { resources } = await listResources(project);
		const isDeferred = (each: Resource) =>
			each.kind === "skill" && isDeferredBy([deferredSkills.user, deferredSkills.project], each.name);
		names = resources
			.filter((each) => isOfKind(each, kind) && canChange(each, isDeferred(each)))
			.map((each) => nameOf(each, kind));
	}
	return [...new Set(names)].filter((name) => !/\p{Cc}/u.test(name));
}
