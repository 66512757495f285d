export { listMcpServers, type McpServer } from "./mcp.ts";
export { type Piece, piecesOf, skillEntry } from "./pieces.ts";
export { comingChange, keepsOld, LOOSE_TEXT, PI_SECTIONS, type Prompt, promptAfter } from "./prompt.ts";
export { type PiSettings, type Place, readPiSettings, resolveSettings, type Settings } from "./resolve.ts";
export {
	extensionName,
	listResources,
	RESOURCE_KINDS,
	type Resource,
	type ResourceKind,
	type Resources,
	SETTINGS_KEYS,
} from "./resources.ts";
export { forcedPrompt, type Watch, watchPi } from "./watch.ts";
