// What this pi has on offer, what each thing costs on every request, and how it is turned off.
import { readFileSync } from "node:fs";
import type { ToolInfo } from "@earendil-works/pi-coding-agent";
import { estimateTokens, sum } from "@pi-lean/core/budget";
import {
	CORE_TOOLS,
	extensionName,
	type Host,
	listMcpServers,
	listResources,
	type McpServer,
	nextPrompt,
	piecesOf,
	type Resource,
} from "@pi-lean/core/inventory";
import { reachableTools } from "./offered.ts";
import { isCoreTool } from "./owners.ts";
import { MCP_PREFIX, type UseKind } from "./record.ts";
import { COMMAND } from "./recorder.ts";
import { CANNOT_TELL, type Hooks, listHooks, seesCommands } from "./runner.ts";

export interface Item {
	kind: UseKind | "extension" | "mcp";
	name: string;
	ext?: string;
	tokensPerRequest: number;
	/** Absent for what is never offered for pruning. */
	turnOff?: string;
	explicitOnly?: true;
	isTracked: boolean;
	/** An extension's or server's tools and commands. */
	parts?: Item[];
	hasHooks?: boolean;
	/** A server under pi-mcp-adapter. */
	isProxied?: boolean;
}

/** What an extension can register that leaves no trace on it. */
const UNSEEN_WORK = /\b(register(Provider|McpServer|VirtualModel)|events\s*\.\s*on)\b/;

/** Estimated tokens by "<owner> <key>". */
function costsIn(host: Host): Map<string, number> {
	const { ctx } = host;
	const { prompt } = nextPrompt(ctx.sessionManager.buildSessionProjection().messages, host);
	const costs = new Map<string, number>();
	for (const { owner, key, text } of piecesOf(prompt, ctx.getSystemPromptOptions()))
		costs.set(`${owner} ${key}`, (costs.get(`${owner} ${key}`) ?? 0) + estimateTokens(text));
	return costs;
}

function howToTurnOff({ kind, name, path, from }: Resource, hasXray: boolean): string {
	if (from.scope === "temporary") return "drop the option or extension that loads it";
	const isUnfilterable = kind === "extension" && from.origin === "package" && (from.packageRoot ?? path) === path;
	if (isUnfilterable) return `pi remove ${from.scope === "project" ? "-l " : ""}${from.source}`;
	if (from.scope === "project") return "untick it in pi config -l";
	return hasXray ? `/xray off ${kind} ${name}` : "untick it in pi config";
}

function worksUnseen(path: string): boolean {
	try {
		return UNSEEN_WORK.test(readFileSync(path, "utf8"));
	} catch {
		return true;
	}
}

export async function listItems(host: Host): Promise<{ items: Item[]; problem?: string }> {
	const { pi, ctx, watch } = host;
	const { resources, problem } = await listResources(ctx, host);
	const costs = costsIn(host);
	const cost = (owner: string, key: string) => costs.get(`${owner} ${key}`) ?? 0;
	const commands = pi.getCommands().filter(({ source }) => source === "extension");
	const hasXray = commands.some(({ name }) => name === "xray");
	const tools = reachableTools(pi);
	const servers = listMcpServers(pi, ctx, watch).filter(({ state }) => state !== "disabled");
	const hooks = listHooks(ctx);
	const placed = new Set<string>();

	function toolItem({ name }: ToolInfo, ext: string | undefined, turnOff: string | undefined): Item {
		placed.add(name);
		const tokensPerRequest = cost("tool", name);
		return { kind: "tool", name, ext, tokensPerRequest, isTracked: true, ...(tokensPerRequest > 0 && { turnOff }) };
	}
	function serverItem({ name, via, namespace, tools: own }: McpServer): Item {
		const isBuiltIn = via === "builtin:mcp";
		const forTool = isBuiltIn
			? `set its toolExposure to "codemode" in mcp.json`
			: "take it out of directTools in mcp.json";
		const parts = tools
			.filter((tool) => own.includes(tool.name))
			.map((tool) => toolItem(tool, MCP_PREFIX + name, forTool));
		const tokensPerRequest = cost("namespace", namespace) + sum(parts.map((part) => part.tokensPerRequest));
		const turnOff = `disable it in /mcp, or set ${isBuiltIn ? '"enabled": false' : '"disabled": true'} in mcp.json`;
		return { kind: "mcp", name, tokensPerRequest, turnOff, isTracked: true, parts, isProxied: !isBuiltIn };
	}
	function extensionItem(path: string): Item {
		const name = extensionName(path);
		const own = tools.filter((tool) => tool.sourceInfo.path === path && !placed.has(tool.name));
		// A sandbox or a guard can be nothing but a replacement for one of pi's tools.
		const replaces = pi.getAllTools().some((tool) => tool.sourceInfo.path === path && CORE_TOOLS.includes(tool.name));
		const { any, guards }: Hooks = (!replaces && hooks.get(path)) || CANNOT_TELL;
		const isKept = guards || path.startsWith("builtin:") || servers.some(({ via }) => via === path);
		const forTool = ({ name }: ToolInfo) => (isKept ? undefined : `start pi with --exclude-tools ${name}`);
		const parts = [
			...own.map((tool) => toolItem(tool, name, forTool(tool))),
			...commands
				.filter((command) => command.sourceInfo.path === path && command.name !== COMMAND)
				.map((command): Item => {
					return { kind: "ext-cmd", name: command.name, ext: name, tokensPerRequest: 0, isTracked: seesCommands(ctx) };
				}),
		];
		const resource = resources.find((each) => each.kind === "extension" && each.path === path);
		return {
			kind: "extension",
			name,
			tokensPerRequest: sum(parts.map((part) => part.tokensPerRequest)),
			turnOff: resource && !isKept ? howToTurnOff(resource, hasXray) : undefined,
			isTracked: true,
			parts,
			hasHooks: any || parts.length === 0 || worksUnseen(path),
		};
	}

	const loaded = resources.filter((resource) => resource.loaded);
	const paths = new Set([
		...hooks.keys(),
		...loaded.filter(({ kind }) => kind === "extension").map(({ path }) => path),
	]);
	const groups = [...servers.map(serverItem), ...[...paths].map(extensionItem)];
	// Skills are loaded through `read`, and other tools of ours go through it.
	const forCore = ({ name }: ToolInfo) =>
		name === "read" ? undefined : `add "-${name}" to defaultTools in settings.json`;
	const core = tools.filter((tool) => isCoreTool(tool) && !placed.has(tool.name));
	const files = loaded.flatMap((resource): Item[] => {
		const { kind, name, path, skill, package: ext } = resource;
		if (kind === "extension") return [];
		const item = {
			name,
			ext,
			tokensPerRequest: cost("skill", path),
			turnOff: howToTurnOff(resource, hasXray),
			isTracked: true,
		};
		return [
			{
				...item,
				kind: kind === "skill" ? kind : "template",
				...(skill?.disableModelInvocation && { explicitOnly: true }),
			},
		];
	});
	return { items: [...core.map((tool) => toolItem(tool, undefined, forCore(tool))), ...files, ...groups], problem };
}
