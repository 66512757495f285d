// A switch is something that the user can turn on or off. Besides pi's resources (skills, extensions and prompts),
// those are single tools, MCP servers, and whether a tool or skill is declared in full (on) or deferred (off).
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { estimateTokens } from "@pi-lean/core/cost";
import { type McpServer, type Resource, schemaText } from "@pi-lean/core/inventory";
import { matchesTool } from "@pi-lean/core/settings";
import type { ToolSwitcher } from "../tools/keep-tools-off.ts";
import { entriesThatAreOff, isOffIn, isOnIn, type ToolList } from "../tools/tool-list.ts";

/** A switch that is saved in one of xray's own lists. */
interface ListEntry {
	name: string;
	/** The pattern that the user typed. The pattern is saved in place of the name, so it also covers later tools. */
	pattern?: string;
	/** Whether the saved list has the switch on. */
	enabled: boolean;
	/** Whether the switch is on in the running conversation. */
	isOnNow: boolean;
	isSetByProject: boolean;
}

export interface ToolSwitch extends ListEntry {
	kind: "tool";
	/**
	 * How the model can use the tool while it is on. A `script` tool is called only by codemode's scripts, and stays in
	 * codemode's list when it is off. An `absent` tool is on xray's list, but the running pi lacks it.
	 */
	reach: "declared" | "script" | "inactive" | "absent";
	schemaTokens(): number;
}

export interface ServerSwitch {
	kind: "mcp";
	name: string;
	/** The path of the extension that connects the server. */
	connectedBy: string;
	enabled: boolean;
}

/** Whether a tool or a skill is declared in full (on) or deferred (off). */
export interface DeferralSwitch extends ListEntry {
	kind: "deferral";
	of: "tool" | "skill";
	isBuiltIn?: boolean;
	/** The model has loaded the tool in this conversation. */
	isLoaded?: boolean;
	/** codemode writes the tool into the prompt, so deferring cannot take its text out. */
	isListedByCodemode?: boolean;
	/** The tokens when declared in full (a schema, or a skill's entry), and when only listed by `load_tools`. */
	fullTokens(): number;
	listingTokens(): number;
}

export type ToolOrDeferralSwitch = ToolSwitch | DeferralSwitch;
export type Switch = Resource | ServerSwitch | ToolOrDeferralSwitch;

export const isToolOrDeferral = (each: Switch): each is ToolOrDeferralSwitch =>
	each.kind === "tool" || each.kind === "deferral";
export const isResource = (each: Switch): each is Resource => !isToolOrDeferral(each) && each.kind !== "mcp";

/** Whether this is a tool that is inactive although xray has not turned it off. */
export const isInactiveAnyway = (each: Switch): boolean =>
	each.kind === "tool" && each.enabled && each.reach === "inactive";

/** Whether the project's entry decides: it says off, or it says on where the user's entry says off. */
export function isSetByProjectIn([user, project]: ToolList, name: string): boolean {
	const isOnInProject = isOnIn(project, name);
	return isOnInProject === false || (isOnInProject === true && isOnIn(user, name) === false);
}

/** The switch of each tool, by name. Listed tools that this pi lacks are included, so that they can be turned on. */
export function toolSwitches(pi: ExtensionAPI, list: ToolList, switcher?: ToolSwitcher): Map<string, ToolSwitch> {
	const active = new Set(pi.getActiveTools());
	const tools = new Map(pi.getAllTools().map((tool) => [tool.name, tool]));
	function switchFor(name: string): [string, ToolSwitch] {
		const tool = tools.get(name);
		const isForScripts = tool?.exposure === "codemode" || tool?.exposure === "deferred";
		const isDeclared = active.has(name) || switcher?.hasDeactivated(name);
		const reach = !tool ? "absent" : isDeclared ? "declared" : isForScripts ? "script" : "inactive";
		const isSetByProject = isSetByProjectIn(list, name);
		const states = { enabled: !isOffIn(list, name), isOnNow: !switcher?.isOff(name), isSetByProject };
		const schemaTokens = () => (tool && reach === "declared" ? estimateTokens(schemaText(tool)) : 0);
		return [name, { kind: "tool", name, ...states, reach, schemaTokens }];
	}
	const names = [...tools.keys()];
	const isAbsent = (entry: string) => isOffIn(list, entry) && !names.some((name) => matchesTool(entry, name));
	const absent = list.flatMap(entriesThatAreOff).filter(isAbsent);
	return new Map([...names, ...absent].map(switchFor));
}

export const serverSwitch = ({ name, via, state }: McpServer): ServerSwitch => ({
	kind: "mcp",
	name,
	connectedBy: via,
	enabled: state !== "disabled",
});
