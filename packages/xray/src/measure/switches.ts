// What can be switched, beside pi's own resources: single tools, and MCP servers.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { estimateTokens } from "@pi-lean/core/cost";
import { type McpServer, type Resource, schemaText } from "@pi-lean/core/inventory";
import { matchesTool } from "@pi-lean/core/settings";
import type { ToolKeeper } from "../tools/keep-tools-off.ts";
import { entriesThatAreOff, isOffIn, isOnIn, type ToolList } from "../tools/tool-list.ts";

export interface ToolSwitch {
	kind: "tool";
	name: string;
	/** The pattern by which the user asked for it. That is what is saved, so that it also holds for later tools. */
	pattern?: string;
	/** As xray's list has it now, and as the running pi does. */
	enabled: boolean;
	isOnNow: boolean;
	isSetByProject: boolean;
	/** `script` tools are called whether they are active or not, and stay in codemode's list. */
	reach: "declared" | "script" | "inactive" | "absent";
	schemaTokens(): number;
}

export interface ServerSwitch extends Pick<McpServer, "name" | "via"> {
	kind: "mcp";
	enabled: boolean;
}

export type Switch = Resource | ToolSwitch | ServerSwitch;

export const isResource = (each: Switch): each is Resource => each.kind !== "tool" && each.kind !== "mcp";

/** By name. A tool on the list that this pi does not have is among them, so that it can come back. */
export function toolSwitches(pi: ExtensionAPI, list: ToolList, keeper?: ToolKeeper): Map<string, ToolSwitch> {
	const active = new Set(pi.getActiveTools());
	const tools = new Map(pi.getAllTools().map((tool) => [tool.name, tool]));
	function switchFor(name: string): [string, ToolSwitch] {
		const tool = tools.get(name);
		const isScripted = tool?.exposure === "codemode" || tool?.exposure === "deferred";
		const isDeclared = active.has(name) || keeper?.hasTaken(name);
		const reach = !tool ? "absent" : isDeclared ? "declared" : isScripted ? "script" : "inactive";
		const isOnInProject = isOnIn(list.project, name);
		// A project that only repeats that a tool is on must not keep the user from turning it off.
		const isSetByProject = isOnInProject === false || (isOnInProject === true && isOnIn(list.user, name) === false);
		const states = { enabled: !isOffIn(list, name), isOnNow: !keeper?.isOff(name), isSetByProject };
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
	via,
	enabled: state !== "disabled",
});
