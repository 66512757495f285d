import type { ExtensionAPI, ToolInfo } from "@earendil-works/pi-coding-agent";
import { adapterReport, type Watch } from "@pi-lean/core/inventory";
import type { AvailableNames } from "../log/record.ts";
import { builtInServerOf } from "./owners.ts";

/** The tools that the model can call: the active ones, and those that it reaches through codemode or tool search. */
export function reachableTools(pi: ExtensionAPI): ToolInfo[] {
	const active = new Set(pi.getActiveTools());
	const canReachIndirectly = active.has("codemode") || active.has("tool_search");
	const isReachedIndirectly = ({ exposure }: ToolInfo) =>
		canReachIndirectly && (exposure === "codemode" || exposure === "deferred");
	return pi.getAllTools().filter((tool) => active.has(tool.name) || isReachedIndirectly(tool));
}

/** The names of all that the model or the user could use now. */
export function listAvailable(pi: ExtensionAPI, watch: Watch, canRecordCommands: boolean): AvailableNames {
	const tools = reachableTools(pi);
	const commands = pi.getCommands();
	const commandNamesFrom = (source: string) =>
		commands.filter((each) => each.source === source).map(({ name }) => name);
	const adapterServers = adapterReport(watch)?.filter(({ toolCount }) => toolCount > 0) ?? [];
	return {
		tool: tools.map(({ name }) => name),
		// Without `read`, the model would open a skill with `bash`. That use is not recorded, so the skill must not count
		// as available.
		skill: tools.some(({ name }) => name === "read")
			? commandNamesFrom("skill").map((name) => name.slice("skill:".length))
			: [],
		template: commandNamesFrom("prompt"),
		"ext-cmd": canRecordCommands ? commandNamesFrom("extension") : [],
		mcp: [...tools.flatMap((tool) => builtInServerOf(tool) ?? []), ...adapterServers.map(({ name }) => name)],
	};
}

/** Returns the names in `offered` that are not yet in `known`, if there are any, and adds them to `known`. */
export function takeNewlyAvailable(offered: AvailableNames, known: Set<string>): AvailableNames | undefined {
	const isNew = (key: string) => !known.has(key) && known.add(key);
	const newByKind = Object.entries(offered)
		.map(([kind, names]) => [kind, names.filter((name) => isNew(`${kind} ${name}`))] as const)
		.filter(([, names]) => names.length > 0);
	return newByKind.length > 0 ? Object.fromEntries(newByKind) : undefined;
}
