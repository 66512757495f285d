export { adapterReport } from "./adapter.ts";
export {
	missingFromSubAgents,
	SUB_AGENT_SETTING,
	setLoadedInSubAgents,
	usesSubAgents,
} from "./foreground-sub-agents.ts";
export { listMcpServers, type McpServer, mcpNamespace } from "./mcp.ts";
export { CORE_TOOLS, extensionName, formerExtensionName, packageName } from "./names.ts";
export { type Piece, piecesOf } from "./pieces.ts";
export {
	addsToolsInPlace,
	LOOSE_TEXT,
	nextPrompt,
	PI_SECTIONS,
	type Prompt,
	promptAfter,
	schemaText,
	stillSendsOld,
} from "./prompt.ts";
export { type PiSettings, type PiSettingsFile, type Project, readPiSettings, resolveSettings } from "./resolve.ts";
export {
	isUnfilterable,
	listResources,
	type Resource,
	type ResourceKind,
	type Resources,
	removeCommand,
	SETTINGS_KEYS,
} from "./resources.ts";
export { skillEntry, withoutSkills } from "./skill-entries.ts";
export { forcedPrompt, type Host, type Watch, watchPi } from "./watch.ts";
