// Every skill, extension and prompt template that pi has loaded or could load.
import { basename, parse } from "node:path";
import {
	type ExtensionAPI,
	type ExtensionCommandContext,
	getAgentDir,
	loadSkills,
	type PathMetadata,
	type ResolvedPaths,
	type Skill,
} from "@earendil-works/pi-coding-agent";
import { messageOf, shellWord } from "../text/index.ts";
import { extensionName, isRemoteSource, packageName } from "./names.ts";
import { type PiSettingsFile, type Project, readPiSettings, resolveSettings } from "./resolve.ts";

export const SETTINGS_KEYS = { skill: "skills", extension: "extensions", prompt: "prompts" } as const;
export type ResourceKind = keyof typeof SETTINGS_KEYS;
const RESOURCE_KINDS: readonly ResourceKind[] = ["skill", "extension", "prompt"];

export interface Resource {
	kind: ResourceKind;
	name: string;
	/** A file, a folder, or `builtin:<name>`. */
	path: string;
	from: PathMetadata;
	/** The name of the package that contains the resource. */
	package?: string;
	/** The path of the extension that supplied the resource to pi. */
	suppliedBy?: string;
	/** Whether the settings, as they are now, turn the resource on. */
	enabled: boolean;
	/** Whether the running pi has loaded the resource. An extension counts only if it has a tool or a command. */
	loaded: boolean;
	warnings: string[];
	skill?: Skill;
}

export interface Resources {
	resources: Resource[];
	packages: { name: string; source: string; scope: string; installedPath?: string }[];
	settings?: PiSettingsFile;
	/** Why the settings could not be resolved. Only what is loaded is listed then. */
	problem?: string;
}

function nameOf(kind: ResourceKind, path: string): string {
	if (kind === "extension") return extensionName(path);
	const { name, dir } = parse(path);
	return kind === "skill" && name === "SKILL" ? basename(dir) : name;
}

async function readConfigured(ctx: Project): Promise<Omit<Resources, "resources"> & Partial<ResolvedPaths>> {
	try {
		const settings = readPiSettings(ctx);
		const resolved = await resolveSettings(settings, ctx);
		const packages = resolved.packages.map((each) => ({ ...each, name: packageName(each.source, each.installedPath) }));
		return { ...resolved, packages, settings: settings.global };
	} catch (error) {
		return { packages: [], problem: messageOf(error) };
	}
}

/** pi's rules for a skill's name and description. A loaded skill that passes has no warnings, and is not read again. */
const isPlainlyValid = ({ name, description }: Skill): boolean =>
	name.length <= 64 && /^[a-z0-9]+(-[a-z0-9]+)*$/.test(name) && description.length <= 1024;

/** Reads a skill's file, since pi gives extensions neither a skill's warnings nor the skills that are not loaded. */
function inspectSkill(resource: Resource, cwd: string): void {
	if (resource.skill && isPlainlyValid(resource.skill)) return;
	const options = { cwd, agentDir: getAgentDir(), skillPaths: [resource.path], includeDefaults: false };
	const { skills, diagnostics } = loadSkills(options);
	resource.skill ??= skills[0];
	resource.name = resource.skill?.name ?? resource.name;
	if (resource.enabled) resource.warnings.push(...diagnostics.map(({ message }) => message));
}

function isSupplierOf(supplier: Resource, { from }: Resource): boolean {
	const { dir, name } = parse(supplier.path);
	return supplier.kind === "extension" && from.baseDir === dir && from.source === `extension:${name}`;
}

function noteCollisions(resources: Resource[]): void {
	const named = resources.filter(({ kind }) => kind !== "extension");
	const loadedByName = new Map(named.filter(({ loaded }) => loaded).map((each) => [`${each.kind} ${each.name}`, each]));
	for (const hidden of named.filter(({ enabled, loaded }) => enabled && !loaded)) {
		const loadedNamesake = loadedByName.get(`${hidden.kind} ${hidden.name}`);
		loadedNamesake?.warnings.push(`name collision: it hides ${hidden.path}`);
		if (loadedNamesake) hidden.warnings.push(`name collision: ${loadedNamesake.path} is loaded in its place`);
	}
}

/** Without `running`, this lists only the resources in the settings and in pi's folders. */
export async function listResources(
	project: Project,
	running?: { pi: ExtensionAPI; ctx: ExtensionCommandContext },
): Promise<Resources> {
	const { packages, problem, settings, ...resolved } = await readConfigured(project);
	const found = new Map<string, Resource>();
	function add(kind: ResourceKind, path: string, from: PathMetadata, known: Partial<Resource>): void {
		const defaults = { kind, name: nameOf(kind, path), path, from, enabled: true, loaded: false, warnings: [] };
		found.set(`${kind} ${path}`, { ...(found.get(`${kind} ${path}`) ?? defaults), ...known });
	}
	for (const kind of RESOURCE_KINDS) {
		for (const { path, metadata, enabled } of resolved[SETTINGS_KEYS[kind]] ?? [])
			add(kind, path, metadata, { enabled });
	}
	for (const skill of running?.ctx.getSystemPromptOptions().skills ?? [])
		add("skill", skill.filePath, skill.sourceInfo, { loaded: true, name: skill.name, skill });
	for (const { source, name, sourceInfo } of running?.pi.getCommands() ?? []) {
		if (source === "prompt") add("prompt", sourceInfo.path, sourceInfo, { loaded: true, name });
		if (source === "extension") add("extension", sourceInfo.path, sourceInfo, { loaded: true });
	}
	for (const { name, sourceInfo } of running?.pi.getAllTools() ?? []) {
		const isCoreTool = sourceInfo.path === `builtin:${name}` && !found.has(`extension ${sourceInfo.path}`);
		if (!isCoreTool) add("extension", sourceInfo.path, sourceInfo, { loaded: true });
	}
	const resources = [...found.values()];
	for (const resource of resources) {
		const { origin, source } = resource.from;
		if (origin === "package")
			resource.package = packages.find((each) => each.source === source)?.name ?? packageName(source, undefined);
		if (source.startsWith("extension:"))
			resource.suppliedBy = resources.find((each) => isSupplierOf(each, resource))?.path;
		if (resource.kind === "skill") inspectSkill(resource, project.cwd);
	}
	noteCollisions(resources);
	return { resources, packages, problem, settings };
}

/** The shell command that removes a resource's package. A local source is stored relative, so its full path is given. */
export function removeCommand({ path, from }: Pick<Resource, "path" | "from">): string {
	const source = isRemoteSource(from.source) ? from.source : (from.packageRoot ?? path);
	return `pi remove ${from.scope === "project" ? "-l " : ""}${shellWord(source)}`;
}

/** pi's settings cannot turn off an extension that is its whole package: a single file or a bare folder. */
export const isUnfilterable = ({ kind, path, from }: Pick<Resource, "kind" | "path" | "from">): boolean =>
	kind === "extension" && from.origin === "package" && (from.packageRoot ?? path) === path;
