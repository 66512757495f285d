// What can be switched, beside pi's own resources: single tools, and MCP servers.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { estimateTokens } from "@pi-lean/core/budget";
import { type McpServer, type Resource, schemaText } from "@pi-lean/core/inventory";
import type { ToolKeeper } from "../tools/keep-tools-off.ts";
import { type ToolList, toolsOffIn } from "../tools/tool-list.ts";

export interface ToolSwitch {
	kind: "tool";
	name: string;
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
	const [off, active] = [toolsOffIn(list), new Set(pi.getActiveTools())];
	const tools = new Map(pi.getAllTools().map((tool) => [tool.name, tool]));
	function switchFor(name: string): [string, ToolSwitch] {
		const tool = tools.get(name);
		const isScripted = tool?.exposure === "codemode" || tool?.exposure === "deferred";
		const isDeclared = active.has(name) || keeper?.hasTaken(name);
		const reach = !tool ? "absent" : isDeclared ? "declared" : isScripted ? "script" : "inactive";
		const states = { enabled: !off.has(name), isOnNow: !keeper?.off.has(name), isSetByProject: list.project.has(name) };
		const schemaTokens = () => (tool && reach === "declared" ? estimateTokens(schemaText(tool)) : 0);
		return [name, { kind: "tool", name, ...states, reach, schemaTokens }];
	}
	return new Map([...new Set([...tools.keys(), ...off])].map(switchFor));
}

export const serverSwitch = ({ name, via, state }: McpServer): ServerSwitch => ({
	kind: "mcp",
	name,
	via,
	enabled: state !== "disabled",
});
