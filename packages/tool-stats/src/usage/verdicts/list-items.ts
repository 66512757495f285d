// Lists what is available in this pi, what each thing costs on every request, and how it is turned off.
import type { ToolInfo } from "@earendil-works/pi-coding-agent";
import { estimateTokens } from "@pi-lean/core/cost";
import {
	CORE_TOOLS,
	extensionCommands,
	extensionName,
	formerExtensionName,
	type Host,
	listMcpServers,
	listResources,
	type McpServer,
	nextPrompt,
	piecesOf,
} from "@pi-lean/core/inventory";
import { addTo, sum } from "@pi-lean/core/text";
import { isLeanCommand, MCP_PREFIX, type UseKind } from "../log/record.ts";
import { reachableTools } from "../recording/list-available.ts";
import { isCoreTool } from "../recording/owners.ts";
import { canRecordCommands, listHooks, UNKNOWN_HOOKS } from "../recording/pi-internals.ts";
import { COMMAND } from "../recording/recorder.ts";
import { mayDoHiddenWork } from "./detect-hidden-work.ts";
import {
	howToTurnOffCoreTool,
	howToTurnOffResource,
	howToTurnOffServer,
	howToTurnOffServerTool,
	howToTurnOffTool,
} from "./explain-turning-off.ts";

export interface Item {
	kind: UseKind | "extension" | "mcp";
	name: string;
	ext?: string;
	/** What older lines of the log call an extension. */
	formerName?: string;
	/** The file of a skill, template or extension. */
	path?: string;
	tokensPerRequest: number;
	/** How to turn it off. Absent for what must never be suggested for pruning. */
	turnOff?: string;
	/** A skill that only the user can invoke. */
	explicitOnly?: true;
	/** Whether its uses are recorded at all. */
	isTracked: boolean;
	/** An extension's or server's tools and commands. */
	members?: Item[];
	/** An extension that may be at work even if none of its tools and commands is used. */
	hasHooks?: boolean;
	/** A server under pi-mcp-adapter. */
	isProxied?: boolean;
	/** A skill while `read` is off. The model then opens it with commands, of which only common ones are recognised. */
	hasUnrecordedUses?: boolean;
}

/** Estimated tokens by "<owner> <key>". */
function promptTokensByOwner(host: Host): Map<string, number> {
	const { ctx } = host;
	const { prompt } = nextPrompt(ctx.sessionManager.buildSessionProjection().messages, host);
	const tokens = new Map<string, number>();
	for (const { owner, key, text } of piecesOf(prompt, ctx.getSystemPromptOptions()))
		addTo(tokens, `${owner} ${key}`, estimateTokens(text));
	return tokens;
}

export async function listItems(host: Host): Promise<{ items: Item[]; problem?: string }> {
	const { pi, ctx, watch } = host;
	const { resources, problem } = await listResources(ctx, host);
	const promptTokens = promptTokensByOwner(host);
	const tokensOf = (owner: string, key: string) => promptTokens.get(`${owner} ${key}`) ?? 0;
	const commands = extensionCommands(pi);
	const tools = reachableTools(pi);
	const servers = listMcpServers(pi, ctx, watch).filter(({ state }) => state !== "disabled");
	const hooks = listHooks(pi);
	/** A server's tools also belong to the extension that connects it, and are listed only under the server. */
	const listedTools = new Set<string>();

	function toolItem({ name }: ToolInfo, ext: string | undefined, turnOff: string | undefined): Item {
		listedTools.add(name);
		const tokensPerRequest = tokensOf("tool", name);
		return { kind: "tool", name, ext, tokensPerRequest, isTracked: true, ...(tokensPerRequest > 0 && { turnOff }) };
	}
	function serverItem(server: McpServer): Item {
		const { name, via, namespace, tools: itsTools } = server;
		const members = tools
			.filter((tool) => itsTools.includes(tool.name))
			.map((tool) => toolItem(tool, MCP_PREFIX + name, howToTurnOffServerTool(tool.name, server, host)));
		const tokensPerRequest = tokensOf("namespace", namespace) + sum(members.map((member) => member.tokensPerRequest));
		const turnOff = howToTurnOffServer(server, host);
		const isProxied = via !== "builtin:mcp";
		return { kind: "mcp", name, tokensPerRequest, turnOff, isTracked: true, members, isProxied };
	}
	function extensionItem(path: string): Item {
		const name = extensionName(path);
		const itsTools = tools.filter((tool) => tool.sourceInfo.path === path && !listedTools.has(tool.name));
		// A sandbox or a guard can work just by replacing a core tool, so any extension that does may block calls.
		const replacesCoreTool = pi
			.getAllTools()
			.some((tool) => tool.sourceInfo.path === path && CORE_TOOLS.includes(tool.name));
		const { hasAny, canBlockCalls } = (!replacesCoreTool && hooks.get(path)) || UNKNOWN_HOOKS;
		// Built-in extensions and MCP adapters give access to other tools, whose uses are counted under their own names.
		const reachesOthers = path.startsWith("builtin:") || servers.some(({ via }) => via === path);
		const isNeverPruned = canBlockCalls || reachesOthers;
		const adviceOn = ({ name, exposure }: ToolInfo) => {
			if (reachesOthers) return undefined;
			return exposure === "codemode" || exposure === "deferred"
				? `start pi with --exclude-tools ${name}`
				: howToTurnOffTool(name, host);
		};
		const members = [
			...itsTools.map((tool) => toolItem(tool, name, adviceOn(tool))),
			...commands
				.filter((command) => command.sourceInfo.path === path && command.name !== COMMAND)
				.filter((command) => !isLeanCommand(command.name, name))
				.map((command): Item => {
					return {
						kind: "ext-cmd",
						name: command.name,
						ext: name,
						tokensPerRequest: 0,
						isTracked: canRecordCommands(ctx),
					};
				}),
		];
		const resource = resources.find((each) => each.kind === "extension" && each.path === path);
		return {
			kind: "extension",
			name,
			formerName: formerExtensionName(path),
			path,
			tokensPerRequest: sum(members.map((member) => member.tokensPerRequest)),
			turnOff: resource && !isNeverPruned ? howToTurnOffResource(resource, resources, host) : undefined,
			isTracked: true,
			members,
			hasHooks: hasAny || members.length === 0 || mayDoHiddenWork(path),
		};
	}

	const loaded = resources.filter((resource) => resource.loaded);
	const paths = new Set([
		...hooks.keys(),
		...loaded.filter(({ kind }) => kind === "extension").map(({ path }) => path),
	]);
	const serversAndExtensions = [...servers.map(serverItem), ...[...paths].map(extensionItem)];
	const coreTools = tools.filter((tool) => isCoreTool(tool) && !listedTools.has(tool.name));
	const skillsAndTemplates = loaded.flatMap((resource): Item | [] => {
		const { kind, name, path, skill, package: ext } = resource;
		if (kind === "extension") return [];
		return {
			kind: kind === "skill" ? kind : "template",
			name,
			ext,
			path,
			hasUnrecordedUses: kind === "skill" && !tools.some((tool) => tool.name === "read"),
			tokensPerRequest: tokensOf("skill", path),
			turnOff: howToTurnOffResource(resource, resources, host),
			isTracked: true,
			explicitOnly: skill?.disableModelInvocation || undefined,
		};
	});
	const coreItems = coreTools.map((tool) => toolItem(tool, undefined, howToTurnOffCoreTool(tool.name, host)));
	return { items: [...coreItems, ...skillsAndTemplates, ...serversAndExtensions], problem };
}
