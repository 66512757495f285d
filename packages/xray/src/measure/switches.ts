// What can be switched, beside pi's own resources: single tools, MCP servers, and whether a tool or skill is deferred.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { estimateTokens } from "@pi-lean/core/cost";
import { type McpServer, type Resource, schemaText } from "@pi-lean/core/inventory";
import { matchesTool } from "@pi-lean/core/settings";
import type { ToolSwitcher } from "../tools/keep-tools-off.ts";
import { entriesThatAreOff, isOffIn, isOnIn, type ToolList } from "../tools/tool-list.ts";

export interface ToolSwitch {
	kind: "tool";
	name: string;
	/** The pattern that the user typed. The pattern is saved in place of the name, so it also covers later tools. */
	pattern?: string;
	/** Whether the saved list has the tool on. */
	enabled: boolean;
	/** Whether the tool is on in the running conversation. */
	isOnNow: boolean;
	isSetByProject: boolean;
	/**
	 * How the model can use the tool while it is on. A `script` tool is called only by codemode's scripts, and stays in
	 * codemode's list when it is off. An `absent` tool is on xray's list, but this pi does not have it.
	 */
	reach: "declared" | "script" | "inactive" | "absent";
	schemaTokens(): number;
}

export interface ServerSwitch extends Pick<McpServer, "name"> {
	kind: "mcp";
	/** The path of the extension that connects the server. */
	connectedBy: string;
	enabled: boolean;
}

/** Whether a tool or a skill is declared in full (on) or deferred (off). */
export interface DeferralSwitch
	extends Pick<ToolSwitch, "name" | "pattern" | "enabled" | "isOnNow" | "isSetByProject"> {
	kind: "deferral";
	of: "tool" | "skill";
	isPisOwn: boolean;
	/** The model has loaded the tool in this conversation. */
	isLoaded: boolean;
	/** codemode writes the tool into the prompt, so deferring cannot take its text out. */
	isListedByCodemode?: boolean;
	/** The tokens of its schema or its entry in the prompt, and those of its mention in `load_tools`. */
	fullTokens(): number;
	listingTokens(): number;
}

export type Switch = Resource | ToolSwitch | ServerSwitch | DeferralSwitch;

export const isResource = (each: Switch): each is Resource =>
	each.kind !== "tool" && each.kind !== "mcp" && each.kind !== "deferral";

/** If the project lists something as on and the user has not turned it off, the user can still turn it off. */
export function isSetByProjectIn(list: ToolList, name: string): boolean {
	const isOnInProject = isOnIn(list.project, name);
	return isOnInProject === false || (isOnInProject === true && isOnIn(list.user, name) === false);
}

/** The switch of each tool, by name. Listed tools that this pi lacks are included, so that they can be turned on. */
export function toolSwitches(pi: ExtensionAPI, list: ToolList, switcher?: ToolSwitcher): Map<string, ToolSwitch> {
	const active = new Set(pi.getActiveTools());
	const tools = new Map(pi.getAllTools().map((tool) => [tool.name, tool]));
	function switchFor(name: string): [string, ToolSwitch] {
		const tool = tools.get(name);
		const isScripted = tool?.exposure === "codemode" || tool?.exposure === "deferred";
		const isDeclared = active.has(name) || switcher?.hasDeactivated(name);
		const reach = !tool ? "absent" : isDeclared ? "declared" : isScripted ? "script" : "inactive";
		const isSetByProject = isSetByProjectIn(list, name);
		const states = { enabled: !isOffIn(list, name), isOnNow: !switcher?.isOff(name), isSetByProject };
		const schemaTokens = () => (tool && reach === "declared" ? estimateTokens(schemaText(tool)) : 0);
		return [name, { kind: "tool", name, ...states, reach, schemaTokens }];
	}
	const names = [...tools.keys()];
	const absent = [...entriesThatAreOff(list.user), ...entriesThatAreOff(list.project)].filter(
		(entry) => isOffIn(list, entry) && !names.some((name) => matchesTool(entry, name)),
	);
	return new Map([...names, ...absent].map(switchFor));
}

export const serverSwitch = ({ name, via, state }: McpServer): ServerSwitch => ({
	kind: "mcp",
	name,
	connectedBy: via,
	enabled: state !== "disabled",
});
