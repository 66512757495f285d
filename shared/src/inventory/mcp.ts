// Lists the MCP servers and their states, under pi's built-in support or pi-mcp-adapter. Neither has an API for this,
// so the list is pieced together from config files, tools and events.

import { join } from "node:path";
import { CONFIG_DIR_NAME, type ExtensionAPI, getAgentDir, type ToolInfo } from "@earendil-works/pi-coding-agent";
import * as z from "zod/mini";
import { readJsonFile } from "../settings/json-file.ts";
import { fieldsOf, parsedAs } from "../text/index.ts";
import { type AdapterServer, adapterReport } from "./adapter.ts";
import { extensionWithCommand } from "./commands.ts";
import type { Project } from "./resolve.ts";
import type { Watch } from "./watch.ts";

const BUILT_IN = "builtin:mcp";

export interface McpServer {
	name: string;
	/** The extension that connects to the server. */
	via: string;
	namespace: string;
	tools: string[];
	/** How many tools the server has, whether or not they are registered with pi. */
	toolCount: number;
	/** How many of those tools are declared to the model. */
	directCount: number;
	/** How the model reaches the tools that are not declared. */
	indirect: "proxy" | "codemode" | "tool search";
	/** The project's own `mcp.json` defines the server, or turns it on or off. */
	isSetByProject?: boolean;
	/** Why the server cannot be used, such as "failed" or "disabled". Absent for a usable server. */
	state?: string;
}

/** Only these keys are kept: `env` and `headers` hold secrets. */
const ServerConfig = z.object({
	enabled: z.optional(z.boolean()),
	/** pi-mcp-adapter uses this key in place of `enabled`. */
	disabled: z.optional(z.boolean()),
	exposure: z.optional(z.string()),
	command: z.optional(z.string()),
});
type ServerConfig = z.infer<typeof ServerConfig> & { isUntrusted?: boolean };

export const mcpNamespace = (server: string): string => `mcp__${server.replaceAll("-", "_")}`;

function serverConfigsIn(folder: string): [string, ServerConfig][] {
	try {
		const servers = Object.entries(fieldsOf(readJsonFile(join(folder, "mcp.json")).mcpServers));
		return servers.map(([name, config]) => [name, parsedAs(ServerConfig, config) ?? {}]);
	} catch {
		// pi reports a bad file itself, and the parser's message could quote a secret.
		return [];
	}
}

function configuredServers(pi: ExtensionAPI, project: Project): Map<string, ServerConfig> {
	const registered = pi
		.getMcpServers()
		.map(({ name, config }): [string, ServerConfig] => [name, z.parse(ServerConfig, config)]);
	const configs = new Map([...registered, ...serverConfigsIn(getAgentDir())]);
	for (const [name, config] of serverConfigsIn(join(project.cwd, CONFIG_DIR_NAME))) {
		// A project's config with a command defines its server anew. Any other only overrides keys of the user's.
		if (project.isProjectTrusted()) configs.set(name, { ...(!config.command && configs.get(name)), ...config });
		else if (!configs.has(name)) configs.set(name, { isUntrusted: true });
	}
	return configs;
}

function builtInServers(pi: ExtensionAPI, project: Project, watch: Watch, isMcpLoaded: boolean): McpServer[] {
	const active = new Set(pi.getActiveTools());
	const pending = new Set(pi.getPendingNamespaces().map(({ namespace }) => namespace.name));
	const mcpTools = pi.getAllTools().filter(({ sourceInfo }) => sourceInfo.path === BUILT_IN);

	function stateOf(config: ServerConfig, namespace: string, tools: ToolInfo[]): string | undefined {
		if (config.isUntrusted) return "blocked";
		const isReachable = tools.some(({ exposure }) => exposure !== "hidden");
		if (!isMcpLoaded || (config.enabled === false && !isReachable)) return "disabled";
		if (tools.length > 0) {
			const accessTools = ["codemode", "tool_search", ...tools.map(({ name }) => name)];
			return isReachable && accessTools.some((name) => active.has(name)) ? undefined : "blocked";
		}
		if (pending.has(namespace)) return "connecting";
		const outcome = watch.connections.get(namespace);
		if (outcome) return outcome === "connected" ? undefined : outcome;
		// pi never lists a server with direct tools as pending, but each run waits for such a server. So a server without
		// tools after a run will not connect. A local program needs no sign-in, so in that case it must have failed.
		return config.command && watch.hasRun && config.exposure !== "hidden" ? "failed" : "not-connected";
	}

	return [...configuredServers(pi, project)].map(([name, config]) => {
		const namespace = mcpNamespace(name);
		const tools = mcpTools.filter((tool) => tool.namespace?.name === namespace);
		return {
			name,
			via: BUILT_IN,
			namespace,
			tools: tools.map((tool) => tool.name),
			toolCount: tools.length,
			directCount: tools.filter((tool) => active.has(tool.name)).length,
			indirect: config.exposure === "deferred" || !active.has("codemode") ? "tool search" : "codemode",
			state: stateOf(config, namespace, tools),
		};
	});
}

/** The adapter shows a tool's server only by a prefix. For `git-mcp` that is `git-mcp`, `git` or `mcp__git_mcp`. */
function adapterServers(pi: ExtensionAPI, servers: AdapterServer[], via: string): McpServer[] {
	const prefixes = servers
		.flatMap(({ name }) =>
			[name, name.replace(/-?mcp$/i, ""), `mcp__${name}`, mcpNamespace(name)].map((prefix) => ({ name, prefix })),
		)
		.sort((a, b) => b.prefix.length - a.prefix.length);
	const adapterTools = pi
		.getAllTools()
		.filter(({ name, sourceInfo }) => sourceInfo.path === via && name !== "mcp")
		.map(({ name }) => ({ tool: name, server: prefixes.find(({ prefix }) => `${name}_`.startsWith(`${prefix}_`)) }));
	return servers.map(({ name, status, toolCount, directToolCount }) => ({
		name,
		via,
		namespace: mcpNamespace(name),
		tools: adapterTools.filter(({ server }) => server?.name === name).map(({ tool }) => tool),
		toolCount,
		directCount: directToolCount,
		indirect: "proxy",
		state: status === "connected" || status === "cached" ? undefined : status,
	}));
}

function findServers(pi: ExtensionAPI, project: Project, watch: Watch): McpServer[] {
	const via = extensionWithCommand(pi, "mcp");
	if (via === undefined || via === BUILT_IN) return builtInServers(pi, project, watch, via !== undefined);
	// The adapter reports no server until it has started, which can be as late as its first use.
	const reported = adapterReport(watch);
	const configuredButNotStarted = () =>
		[...configuredServers(pi, project)].map(([name, { disabled }]) => ({
			name,
			status: disabled ? "disabled" : "not-connected",
			toolCount: 0,
			directToolCount: 0,
		}));
	return adapterServers(pi, reported?.length ? reported : configuredButNotStarted(), via);
}

export function listMcpServers(pi: ExtensionAPI, project: Project, watch: Watch): McpServer[] {
	const inProject = new Map(project.isProjectTrusted() ? serverConfigsIn(join(project.cwd, CONFIG_DIR_NAME)) : []);
	return findServers(pi, project, watch).map((server) => ({ ...server, isSetByProject: inProject.has(server.name) }));
}
