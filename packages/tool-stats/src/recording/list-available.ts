import type { ExtensionAPI, ToolInfo } from "@earendil-works/pi-coding-agent";
import { adapterReport, type Watch } from "@pi-lean/core/inventory";
import type { Offered } from "../log/record.ts";
import { builtInServerOf } from "./owners.ts";

export function reachableTools(pi: ExtensionAPI): ToolInfo[] {
	const active = new Set(pi.getActiveTools());
	const isIndirect = active.has("codemode") || active.has("tool_search");
	const indirect = ({ exposure }: ToolInfo) => isIndirect && (exposure === "codemode" || exposure === "deferred");
	return pi.getAllTools().filter((tool) => active.has(tool.name) || indirect(tool));
}

/** What could be used now. */
export function offeredNow(pi: ExtensionAPI, watch: Watch, seesCommands: boolean): Offered {
	const tools = reachableTools(pi);
	const commands = pi.getCommands();
	const named = (source: string) => commands.filter((each) => each.source === source).map(({ name }) => name);
	const adapted = adapterReport(watch)?.filter(({ toolCount }) => toolCount > 0) ?? [];
	return {
		tool: tools.map(({ name }) => name),
		// Without `read`, the model opens a skill with `bash`, which is not seen.
		skill: tools.some(({ name }) => name === "read") ? named("skill").map((name) => name.slice("skill:".length)) : [],
		template: named("prompt"),
		"ext-cmd": seesCommands ? named("extension") : [],
		mcp: [...tools.flatMap((tool) => builtInServerOf(tool) ?? []), ...adapted.map(({ name }) => name)],
	};
}

/** The part of `offered` that is not yet in `known`, which then holds it. Nothing if there is no such part. */
export function newlyOffered(offered: Offered, known: Set<string>): Offered | undefined {
	const isNew = (key: string) => !known.has(key) && known.add(key);
	const fresh = Object.entries(offered)
		.map(([kind, names]) => [kind, names.filter((name) => isNew(`${kind} ${name}`))] as const)
		.filter(([, names]) => names.length > 0);
	return fresh.length > 0 ? Object.fromEntries(fresh) : undefined;
}
