// pi's settings, and what pi's own resolver makes of them. Nothing here installs or writes.
import {
	DefaultPackageManager,
	type ExtensionContext,
	getAgentDir,
	type ResolvedPaths,
	SettingsManager,
} from "@earendil-works/pi-coding-agent";

/** pi does not export its list. */
const BUILT_IN_EXTENSIONS = ["llama.cpp", "codemode", "tool-search", "mcp"];

export type Settings = ReturnType<SettingsManager["getGlobalSettings"]>;
export type Place = Pick<ExtensionContext, "cwd" | "isProjectTrusted">;

export interface PiSettings {
	global: Settings;
	project: Settings;
}

function causeOf(error: Error): string {
	if (error instanceof SyntaxError) return `is not valid JSON, in which pi allows no comments: ${error.message}`;
	return "code" in error && error.code === "ELOCKED"
		? "is locked by another process"
		: `cannot be read: ${error.message}`;
}

/** The files as they are now. Throws an error that names the file and the cause, where pi would say nothing. */
export function readPiSettings(place: Place): PiSettings {
	const manager = SettingsManager.create(place.cwd, getAgentDir(), { projectTrusted: place.isProjectTrusted() });
	const [failure] = manager.drainErrors();
	if (failure) throw new Error(`${failure.path} ${causeOf(failure.error)}`);
	const settings = { global: manager.getGlobalSettings(), project: manager.getProjectSettings() };
	if (typeof settings.global !== "object" || Array.isArray(settings.global))
		throw new Error(`settings.json in ${getAgentDir()} must hold a JSON object`);
	return settings;
}

export function packageManagerFor(settings: PiSettings, place: Place): DefaultPackageManager {
	const settingsManager = SettingsManager.fromStorage(
		{ withLock: (scope, use) => void use(JSON.stringify(settings[scope])) },
		{ projectTrusted: place.isProjectTrusted() },
	);
	const builtinExtensions = BUILT_IN_EXTENSIONS;
	return new DefaultPackageManager({ cwd: place.cwd, agentDir: getAgentDir(), settingsManager, builtinExtensions });
}

/** Without "skip", the resolver installs what is missing. */
export const resolveSettings = (settings: PiSettings, place: Place): Promise<ResolvedPaths> =>
	packageManagerFor(settings, place).resolve(async () => "skip");
