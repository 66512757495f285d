// pi's settings, and the resources that pi's own resolver finds from them. Nothing here installs or writes.
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import {
	CONFIG_DIR_NAME,
	DefaultPackageManager,
	type ExtensionContext,
	getAgentDir,
	SettingsManager,
} from "@earendil-works/pi-coding-agent";

/** The names of pi's built-in extensions, which pi does not export. */
const BUILT_IN_EXTENSIONS = ["llama.cpp", "codemode", "tool-search", "mcp"];

export type PiSettingsFile = ReturnType<SettingsManager["getGlobalSettings"]>;
/** The working folder, and whether its project's settings may be read. */
export type Project = Pick<ExtensionContext, "cwd" | "isProjectTrusted">;

type PiSettings = Record<"global" | "project", PiSettingsFile>;

function causeOf(error: Error): string {
	if (error instanceof SyntaxError) return `is not valid JSON, in which pi allows no comments: ${error.message}`;
	return "code" in error && error.code === "ELOCKED"
		? "is locked by another process"
		: `cannot be read: ${error.message}`;
}

/** pi opens a file without checking its kind, so a call from here would wait for ever on a named pipe. */
function refuseIfSpecial(path: string): void {
	if (existsSync(path) && !statSync(path).isFile() && !statSync(path).isDirectory())
		throw new Error(`${path} cannot be read: it is a pipe, socket or device`);
}

/** Reads the settings files anew. pi ignores a bad file silently, but this throws, naming the file and the cause. */
export function readPiSettings(project: Project): PiSettings {
	refuseIfSpecial(join(getAgentDir(), "settings.json"));
	if (project.isProjectTrusted()) refuseIfSpecial(join(project.cwd, CONFIG_DIR_NAME, "settings.json"));
	const manager = SettingsManager.create(project.cwd, getAgentDir(), { projectTrusted: project.isProjectTrusted() });
	const [failure] = manager.drainErrors();
	if (failure) throw new Error(`${failure.path} ${causeOf(failure.error)}`);
	const settings = { global: manager.getGlobalSettings(), project: manager.getProjectSettings() };
	if (typeof settings.global !== "object" || Array.isArray(settings.global))
		throw new Error(`settings.json in ${getAgentDir()} must hold a JSON object`);
	return settings;
}

/** The resources and packages that these settings give. They are held in memory, so a change can be tried unwritten. */
export async function resolveSettings(settings: PiSettings, project: Project) {
	const settingsManager = SettingsManager.fromStorage(
		{ withLock: (scope, use) => void use(JSON.stringify(settings[scope])) },
		{ projectTrusted: project.isProjectTrusted() },
	);
	const folders = { cwd: project.cwd, agentDir: getAgentDir() };
	const manager = new DefaultPackageManager({ ...folders, settingsManager, builtinExtensions: BUILT_IN_EXTENSIONS });
	const packages = manager.listConfiguredPackages();
	for (const { installedPath } of packages) if (installedPath) refuseIfSpecial(join(installedPath, "package.json"));
	// Without "skip", the resolver installs what is missing.
	return { ...(await manager.resolve(async () => "skip")), packages };
}
