// Builds xray's tree: each piece of the prompt goes to the row of the tool, skill, server or package that caused it.
import { isAbsolute } from "node:path";
import type { ToolInfo } from "@earendil-works/pi-coding-agent";
import {
	isRemoteSource,
	LOOSE_TEXT,
	type McpServer,
	PI_SECTIONS,
	type Piece,
	type Resource,
	type Resources,
} from "@pi-lean/core/inventory";
import { resourceNote, serverNote, toolNote, toolSwitchNote } from "./notes.ts";
import { biggestFirst, leaf, type MeasuredPiece, parent, type Row } from "./row.ts";
import { serverSwitch, type ToolSwitch } from "./switches.ts";

export interface TreeInput extends Resources {
	pieces: MeasuredPiece[];
	tools: ToolInfo[];
	toolSwitches?: ReadonlyMap<string, ToolSwitch>;
	servers: McpServer[];
	hasCustomPrompt: boolean;
	/** Shortens a path to one that is relative to the project or to `~`. */
	shorten(path: string): string;
}

/** The built-in extensions that add a whole section to the prompt, with the name of that section. */
const SECTION_OF_EXTENSION: Record<string, string> = { "builtin:codemode": "codemode", "builtin:mcp": "mcp_servers" };
const SCOPE_GROUPS = { user: "agent folder", project: "project", temporary: "this run only" };
const BUILT_IN = "built-in";
/** The states of an MCP server that get no warning. */
const HARMLESS_STATES = ["disabled", "connecting", "not-connected"];
const SUPERSEDED_NOTE = "old prompt text, sent until compaction";

/** Each row takes its pieces out of this pool, so no piece is counted twice. The rest is shown as "not attributed". */
function createPiecePool(pieces: MeasuredPiece[]) {
	const untaken = Map.groupBy(pieces, ({ owner, key }) => `${owner} ${key}`);
	function take(owner: Piece["owner"], ...keys: string[]): MeasuredPiece[] {
		const taken = keys.flatMap((key) => untaken.get(`${owner} ${key}`) ?? []);
		for (const key of keys) untaken.delete(`${owner} ${key}`);
		return taken;
	}
	return { take, untaken };
}

const rowIfAny = (name: string, kind: Row["kind"], pieces: MeasuredPiece[], note?: string): Row[] =>
	pieces.length > 0 ? [leaf({ name, kind, note }, pieces)] : [];

const groupIfAny = (name: string, children: Row[], kind: Row["kind"] = "group"): Row[] =>
	children.length > 0 ? [parent({ name, kind }, children)] : [];

/** `BUILT_IN`, a package's scope and source, or else a key of `SCOPE_GROUPS`. */
function groupKey({ from }: Resource): string {
	if (from.source === "builtin") return BUILT_IN;
	return from.origin === "package" && from.scope !== "temporary" ? `${from.scope} ${from.source}` : from.scope;
}

function unattributedName({ owner, key }: MeasuredPiece): string {
	if (key === LOOSE_TEXT) return "text that an extension put in the prompt";
	return owner === "section" ? `<${key}> section` : `${owner} ${key}`;
}

export function attribute(input: TreeInput): Row[] {
	const { take, untaken } = createPiecePool(input.pieces);
	const fileOf = (path: string) => (isAbsolute(path) ? { file: path, source: input.shorten(path) } : { source: path });
	function toolRow(tool: ToolInfo): Row {
		// In codemode's section, a tool's name is turned into a JavaScript identifier, so it is looked up under both.
		const pieces = take("tool", ...new Set([tool.name, tool.name.replace(/[^\w$]/g, "_")]));
		const toolSwitch = input.toolSwitches?.get(tool.name);
		const note = (toolSwitch && toolSwitchNote(toolSwitch)) ?? toolNote(tool, pieces);
		return leaf({ name: tool.name, kind: "tool", note, switch: toolSwitch, ...fileOf(tool.sourceInfo.path) }, pieces);
	}
	const namespaceRows = (namespace: string) =>
		rowIfAny(`${namespace} in the prompt`, "section", take("namespace", namespace));

	const toolsWithoutRow = new Map(input.tools.map((tool) => [tool.name, tool]));
	function takeTools(belongs: (tool: ToolInfo) => boolean): ToolInfo[] {
		const taken = [...toolsWithoutRow.values()].filter(belongs);
		for (const { name } of taken) toolsWithoutRow.delete(name);
		return taken;
	}
	// Order matters from here on: servers take their tools first, then extensions, and the rest are built into pi.
	const servers = input.servers.map((server) => {
		const { name, state, via: connectedBy } = server;
		const tools = takeTools((tool) => server.tools.includes(tool.name)).map(toolRow);
		const rows = [...tools, ...namespaceRows(server.namespace)].map((row) => ({
			...row,
			file: undefined,
			connectedBy,
		}));
		const warnings = state && !HARMLESS_STATES.includes(state) ? [`${state}: /mcp has the details`] : [];
		const note = serverNote(server);
		return parent({ name, kind: "mcp", note, warnings, connectedBy, switch: serverSwitch(server) }, rows);
	});

	function resourceRow(resource: Resource): Row {
		const { kind, name, path, warnings } = resource;
		const fields = { kind, name, warnings, resource, note: resourceNote(resource), ...fileOf(path) };
		if (kind !== "extension") return leaf(fields, kind === "skill" ? take("skill", path) : []);
		const tools = takeTools(({ sourceInfo }) => sourceInfo.path === path);
		const namespaces = new Set(tools.flatMap(({ namespace }) => namespace?.name ?? []));
		const section = SECTION_OF_EXTENSION[path];
		return parent(fields, [
			...tools.map(toolRow),
			...input.resources.filter(({ suppliedBy }) => suppliedBy === path).map(resourceRow),
			...[...namespaces].flatMap(namespaceRows),
			...(section ? rowIfAny(`<${section}> section`, "section", take("section", section)) : []),
		]);
	}
	const topLevel = input.resources.filter(({ suppliedBy }) => !suppliedBy);
	const rowsByGroup = new Map(
		[...Map.groupBy(topLevel, groupKey)].map(([key, group]) => [key, group.map(resourceRow)]),
	);

	const packages = input.packages.map(({ name, source, scope, installedPath }) => {
		const type = source.startsWith("npm:") ? "npm" : isRemoteSource(source) ? "git" : "local";
		const note = scope === "project" ? `${type}, project` : type;
		const warnings = installedPath ? [] : ["it is in the settings but not installed"];
		const children = rowsByGroup.get(`${scope} ${source}`) ?? [];
		rowsByGroup.delete(`${scope} ${source}`);
		return parent({ name, kind: "package", note, source, warnings }, children);
	});
	// When the settings cannot be read, packages are known only by what they loaded.
	const packagesNotInSettings = [...rowsByGroup.values()].flatMap((rows) => {
		const { package: name, from } = rows[0]?.resource ?? {};
		return name && from?.scope !== "temporary" ? groupIfAny(name, rows, "package") : [];
	});
	const contextFiles = [
		...input.pieces
			.filter(({ owner }) => owner === "context")
			.map(({ key }) => leaf({ name: input.shorten(key), kind: "memory", ...fileOf(key) }, take("context", key))),
		...rowIfAny("custom system prompt", "memory", input.hasCustomPrompt ? take("section", "preamble") : []),
		...rowIfAny("appended system prompt", "memory", take("section", "addendum")),
	];
	const builtIn = [
		...rowIfAny("how to use skills", "section", take("section", "skills")),
		...rowIfAny("base prompt", "section", take("section", ...PI_SECTIONS)),
		...takeTools(() => true).map(toolRow),
		...(rowsByGroup.get(BUILT_IN) ?? []),
	];
	const superseded = rowIfAny("superseded", "section", take("superseded", ""), SUPERSEDED_NOTE);
	const unattributed = [...untaken.values()].flatMap((pieces) =>
		pieces.slice(0, 1).map((first) => leaf({ name: unattributedName(first), kind: "section" }, pieces)),
	);
	const absentTools = [...(input.toolSwitches?.values() ?? [])]
		.filter(({ reach }) => reach === "absent")
		.map((absent) => leaf({ name: absent.name, kind: "tool", note: toolSwitchNote(absent), switch: absent }));
	return biggestFirst([
		...packages,
		...packagesNotInSettings,
		...Object.entries(SCOPE_GROUPS).flatMap(([scope, name]) => groupIfAny(name, rowsByGroup.get(scope) ?? [])),
		...groupIfAny(BUILT_IN, builtIn),
		...groupIfAny("MCP", servers),
		...groupIfAny("context files", contextFiles),
		...groupIfAny("off, and not loaded here", absentTools),
		...superseded,
		...groupIfAny("not attributed", unattributed),
	]);
}
