// Switches MCP servers in mcp.json, with the key that pi's `/mcp`, or pi-mcp-adapter's, would write.
import { join } from "node:path";
import { CONFIG_DIR_NAME, getAgentDir } from "@earendil-works/pi-coding-agent";
import { extensionName, type Host } from "@pi-lean/core/inventory";
import { readJsonFile } from "@pi-lean/core/settings";
import { fieldsOf, isRecord, messageOf } from "@pi-lean/core/text";
import type { ServerSwitch } from "../measure/switches.ts";
import type { Change } from "./change.ts";
import { PROJECT_CONTROLS, type Scope } from "./marks.ts";

type Servers = Record<string, unknown>;

function serversIn(path: string): Servers {
	let servers: unknown;
	try {
		servers = readJsonFile(path).mcpServers ?? {};
	} catch (error) {
		// The parser's message can quote the file, which holds secrets.
		throw new Error(messageOf(error).replace(/(?<= is not valid JSON).*/s, ""));
	}
	if (!isRecord(servers)) throw new Error(`${path}: "mcpServers" must be an object`);
	return { ...servers };
}

/** Whether the entry defines a server. Otherwise it only overrides keys of a server that another file defines. */
const isDefinition = (entry: unknown): boolean => ["command", "url", "type"].some((key) => key in fieldsOf(entry));

export function changeServers(marked: ServerSwitch[], scope: Scope, { pi, ctx }: Host): Change {
	const userFile = join(getAgentDir(), "mcp.json");
	const projectFile = join(ctx.cwd, CONFIG_DIR_NAME, "mcp.json");

	function switchIn(user: Servers, project: Servers, { name, connectedBy, enabled: wasOn }: ServerSwitch): void {
		const isConnectedByPi = connectedBy === "builtin:mcp";
		// pi writes `"enabled": false`, and pi-mcp-adapter writes `"disabled": true`.
		const key = isConnectedByPi ? "enabled" : "disabled";
		const offValue = !isConnectedByPi;
		const refuse = (reason: string) => new Error(`${name}: ${reason}`);
		const isSetByProject = isDefinition(project[name]) || key in fieldsOf(project[name]);
		if (scope === "user" && isSetByProject) throw refuse(PROJECT_CONTROLS);
		if (!isDefinition(user[name]) && !isDefinition(project[name])) {
			const registrar = pi.getMcpServers().find((server) => server.name === name)?.extensionPath;
			if (registrar) throw refuse(`the extension ${extensionName(registrar)} adds it. Turn that off, or single tools`);
			if (isConnectedByPi) throw refuse("no mcp.json that pi reads here defines it");
			if (scope === "user") throw refuse(`${userFile} does not define it. Switch it for this project`);
		}
		const isOffForUser = !isDefinition(user[name]) || fieldsOf(user[name])[key] === offValue;
		if (scope === "user" && !wasOn && !isOffForUser) throw refuse("it is not off in mcp.json. Is MCP itself off?");
		const servers = scope === "user" ? user : project;
		const { [key]: _, ...entry } = fieldsOf(servers[name]);
		// A server is on without the key, so "on" is written only where the project has to override the user's "off".
		const overrulesOff = scope === "project" && isOffForUser && !(isConnectedByPi && isDefinition(entry));
		if (wasOn) entry[key] = offValue;
		else if (overrulesOff) entry[key] = !offValue;
		servers[name] = entry;
		if (Object.keys(entry).length === 0) delete servers[name];
	}

	return {
		path: scope === "project" ? projectFile : userFile,
		readKeysToSet() {
			const user = serversIn(userFile);
			const project = ctx.isProjectTrusted() ? serversIn(projectFile) : {};
			for (const server of marked) switchIn(user, project, server);
			return { mcpServers: scope === "project" ? project : user };
		},
	};
}
