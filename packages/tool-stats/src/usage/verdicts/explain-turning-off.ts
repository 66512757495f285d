// Tells the user how to turn each kind of thing off. A function returns nothing for what must never be suggested for
// pruning.
import { parseArgs } from "@earendil-works/pi-coding-agent";
import {
	CORE_TOOLS,
	extensionCommands,
	extensionName,
	type Host,
	isUnfilterable,
	type McpServer,
	type Resource,
	removeCommand,
} from "@pi-lean/core/inventory";
import { RECALL_TOOL } from "@pi-lean/core/session";
import { toolLabel } from "../recording/pi-internals.ts";

/** The command, if pi-xray is installed. */
function xrayCommand({ pi }: Host, kind: string, name: string): string | undefined {
	const hasXray = extensionCommands(pi).some((each) => each.name === "xray");
	return hasXray ? `/xray off ${kind} ${name}` : undefined;
}

export function howToTurnOffResource(resource: Resource, all: Resource[], host: Host): string | undefined {
	const { kind, name, path, from, suppliedBy } = resource;
	// A resource that an extension supplies can only be turned off with that extension, which gets its own verdict.
	if (suppliedBy) return undefined;
	if (from.scope === "temporary") return "drop the option or extension that loads it";
	if (isUnfilterable(resource)) return removeCommand(resource);
	const hasNamesake = all.some((each) => each !== resource && each.enabled && each.kind === kind && each.name === name);
	if (from.scope === "project")
		return xrayCommand(host, kind, `${hasNamesake ? path : name} --project`) ?? "untick it in pi config -l";
	return xrayCommand(host, kind, hasNamesake ? path : name) ?? "untick it in pi config";
}

export function howToTurnOffCoreTool(name: string, host: Host): string | undefined {
	// Skills are loaded through `read`, and other tools of ours go through it.
	if (name === "read") return undefined;
	const isOnCommandLine = parseArgs(process.argv.slice(2)).tools?.includes(name);
	return isOnCommandLine
		? "take it out of --tools"
		: (xrayCommand(host, "tool", name) ?? `add "-${name}" to defaultTools in settings.json`);
}

/** Turns off only the tool and not its extension, so this is safe even for an extension with hooks. */
export function howToTurnOffTool(name: string, host: Host): string | undefined {
	// Without `smart_recall` nothing is folded, and a replacement for one of pi's tools may be a sandbox.
	if (name === RECALL_TOOL || CORE_TOOLS.includes(name)) return undefined;
	return xrayCommand(host, "tool", name) ?? `start pi with --exclude-tools ${name}`;
}

function extensionThatAdds({ name }: McpServer, { pi }: Host): string | undefined {
	const path = pi.getMcpServers().find((server) => server.name === name)?.extensionPath;
	return path && extensionName(path);
}

export function howToTurnOffServer(server: McpServer, host: Host): string {
	const registrar = extensionThatAdds(server, host);
	if (registrar) return `turn off the extension ${registrar}, which adds it`;
	return (
		xrayCommand(host, "mcp", `${server.name}${server.isSetByProject ? " --project" : ""}`) ??
		`disable it in /mcp, or set ${server.via === "builtin:mcp" ? '"enabled": false' : '"disabled": true'} in mcp.json`
	);
}

export function howToTurnOffServerTool(name: string, server: McpServer, host: Host): string {
	// xray is suggested only for an active tool. One that only scripts call would stay in codemode's list.
	const command = host.pi.getActiveTools().includes(name) ? xrayCommand(host, "tool", name) : undefined;
	if (command) return command;
	if (extensionThatAdds(server, host)) return `start pi with --exclude-tools ${name}`;
	if (server.via !== "builtin:mcp") return "take it out of directTools in mcp.json";
	// The key is the server's own name for the tool: the label after the server's name, or else the name after `__`.
	const key = toolLabel(host.pi, name)?.slice(server.name.length + 1) ?? name.slice(server.namespace.length + 2);
	// If codemode is not active yet, moving a tool there would switch it on, and that costs more tokens than the tool.
	const exposure = host.pi.getActiveTools().includes("codemode") ? "codemode" : "hidden";
	return `add ${JSON.stringify(key)}: "${exposure}" to the toolExposure of ${server.name} in mcp.json`;
}
