// Who a tool, skill, template or command belongs to, by pi's own lists.

import { realpathSync } from "node:fs";
import { resolve } from "node:path";
import type { ExtensionAPI, SourceInfo, ToolInfo } from "@earendil-works/pi-coding-agent";
import { readRegularFile } from "@pi-lean/core/disk";
import { adapterReport, extensionName, packageName, type Watch } from "@pi-lean/core/inventory";
import { decodeText, fieldsOf } from "@pi-lean/core/text";
import { MCP_PREFIX } from "../log/record.ts";

/** A skill's name, and the package that it comes from. */
type SkillOwner = { name: string; ext?: string };

export type Owners = ReturnType<typeof ownersIn>;

/** The server in the name of a tool, such as `mcp__docs__search`, and in that of one of pi-mcp-adapter's commands. */
const SERVER_OF_TOOL = /^mcp__(.+?)__/;
const SERVER_OF_COMMAND = /^mcp__(?:mcp__)?(.+?)__/;

function realPathOf(path: string): string | undefined {
	try {
		return realpathSync.native(path);
	} catch {
		return undefined;
	}
}

/** A skill's front matter and the first line after it. Empty if the file cannot be read. */
function openingOf(path: string): string {
	try {
		const text = decodeText(readRegularFile(path)).replaceAll("\r", "");
		return /^---\n.*?\n---\s*[^\n]*/s.exec(text)?.[0].trimEnd() ?? "";
	} catch {
		return "";
	}
}

const packageOf = ({ origin, source, baseDir }: SourceInfo): string | undefined =>
	origin === "package" ? packageName(source, baseDir) : undefined;

export const isCoreTool = ({ name, sourceInfo }: ToolInfo): boolean => sourceInfo.path === `builtin:${name}`;

export function builtInServerOf({ sourceInfo, namespace }: ToolInfo): string | undefined {
	if (sourceInfo.path !== "builtin:mcp" || !namespace) return undefined;
	return namespace.aliases?.[0] ?? namespace.name.replace(/^mcp__/, "");
}

export function ownersIn(pi: ExtensionAPI, watch?: Watch) {
	let tools = new Map<string, ToolInfo>();
	/** By their real paths. `opening` is read when it is first needed. */
	let skills: Map<string, { name: string; from: SourceInfo; opening?: string }> | undefined;
	function knownSkills() {
		if (skills) return skills;
		const commands = pi.getCommands().filter(({ source }) => source === "skill");
		skills = new Map();
		for (const { name, sourceInfo: from } of commands)
			skills.set(realPathOf(from.path) ?? from.path, { name: name.slice("skill:".length), from });
		return skills;
	}
	const commandNamed = (name: string) => pi.getCommands().find((command) => command.name === name);
	/** pi-mcp-adapter is recognised as the extension that provides `/mcp`. */
	const isFromAdapter = (item?: { sourceInfo: SourceInfo }) =>
		commandNamed("mcp")?.sourceInfo.path === item?.sourceInfo.path;
	return {
		ofTool(name: string, details?: unknown): string | undefined {
			// A tool may have been added since the list was cached.
			if (!tools.has(name)) tools = new Map(pi.getAllTools().map((tool) => [tool.name, tool]));
			const tool = tools.get(name);
			// pi-mcp-adapter names the server in its results.
			const { server: reported } = fieldsOf(details);
			const named = tool ? builtInServerOf(tool) : SERVER_OF_TOOL.exec(name)?.[1];
			const server = named ?? (typeof reported === "string" && isFromAdapter(tool) ? reported : undefined);
			if (server) return MCP_PREFIX + server;
			return tool && !isCoreTool(tool) ? extensionName(tool.sourceInfo.path) : undefined;
		},
		ofCommand(name: string): string | undefined {
			const command = commandNamed(name);
			if (!command) return undefined;
			// pi-mcp-adapter makes a command of each prompt of a server.
			const prefix = SERVER_OF_COMMAND.exec(name)?.[1];
			if (prefix && isFromAdapter(command)) {
				const names = adapterReport(watch)?.map((server) => server.name) ?? [];
				const isShortFor = (server: string) => server.replace(/-?mcp$/i, "") === prefix;
				return MCP_PREFIX + (names.includes(prefix) ? prefix : (names.find(isShortFor) ?? prefix));
			}
			return command.source === "extension" ? extensionName(command.sourceInfo.path) : packageOf(command.sourceInfo);
		},
		async skillAt(path: string, cwd: string): Promise<SkillOwner | undefined> {
			const known = knownSkills();
			if (known.size === 0) return undefined;
			// pi's own rules (`~`, `@`, URLs) are slower, and most paths do not need them.
			const real =
				realPathOf(resolve(cwd, path)) ?? (await (await import("@pi-lean/core/files")).identifyFile(path, cwd));
			const skill = known.get(real);
			return skill && { name: skill.name, ext: packageOf(skill.from) };
		},
		/** The skills whose opening (see `openingOf`) appears in a command's output, whatever the command was. */
		skillsPrintedIn(output: string): SkillOwner[] {
			// A quick test first: every skill's front matter has a description, or pi would not have loaded the skill.
			if (!output.includes("description")) return [];
			const text = output.replaceAll("\r", "");
			return [...knownSkills()].flatMap(([path, skill]) => {
				skill.opening ??= openingOf(path);
				return skill.opening && text.includes(skill.opening) ? { name: skill.name, ext: packageOf(skill.from) } : [];
			});
		},
		/** Drops the cached lists of tools and skills, which is done around each run. */
		forget(): void {
			tools = new Map();
			skills = undefined;
		},
	};
}
