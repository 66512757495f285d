// A package's config is the user's file, overridden by the project's file. A project's value applies if it only
// tightens the user's value, or if the user has agreed to it. pi's trust in the project does not count as agreement,
// since pi trusts a project without asking when its `.pi` folder holds nothing but such a config.
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { CONFIG_DIR_NAME, type ExtensionContext, getAgentDir } from "@earendil-works/pi-coding-agent";
import * as z from "zod/mini";
import { messageOf } from "../text/index.ts";
import { identityOf, readAnswers, type Wish } from "./answers.ts";
import { type ConfigFile, emptyConfigFile, readConfigFile } from "./config-file.ts";
import { joinParts, splitIntoParts } from "./parts.ts";
import type { ProjectRule } from "./project-rules.ts";

type Project = Pick<ExtensionContext, "cwd" | "isProjectTrusted">;

/** A config is read for each request, so a project's file must not be able to slow every one of them down. */
const MAX_PROJECT_KILOBYTES = 64;

/** One key of a config. Its schema's error message must say what it expects. */
export const setting = <S extends z.ZodMiniType>(
	schema: S,
	fallback: z.util.NoUndefined<z.output<S>>,
	description: string,
) => z._default(schema, fallback).check(z.describe(description));

export interface ConfigSpec<Config> {
	/** Such as `pi-xray`. The package's command has the same name without `pi-`. */
	packageName: string;
	schema: z.ZodMiniType<Config>;
	defaults: Config;
	projectRules: { [Key in keyof Config]: ProjectRule<Config[Key]> };
	/** For each key: the effect of loosening the setting, as words to follow "which" in the question to the user. */
	explanations?: Record<string, string>;
}

export interface LoadedConfig<Config> extends Omit<ConfigFile, "values"> {
	config: Config;
	/** The user's own config, without the project's values. */
	userConfig: Config;
	/** The part of the project's file that is in force. */
	project: Partial<Config>;
	/** The last file that each key's value came from, for the keys that a file sets. */
	sources: Record<string, string>;
	/** The parts of the project's file that need the user's consent, whether or not the user has given it. */
	wishes: Wish[];
}

export function configFiles(packageName: string, cwd: string): { user: string; project: string } {
	const inside = (...folder: string[]) => join(...folder, packageName, "config.json");
	return { user: inside(getAgentDir()), project: inside(cwd, CONFIG_DIR_NAME) };
}

/** The defaults, overridden by the file at `path`. Works without a running pi. */
export function loadUserConfig<Config extends object>(spec: ConfigSpec<Config>, path?: string): LoadedConfig<Config> {
	const keys = Object.keys(spec.defaults);
	const { values, ...findings } = path ? readConfigFile(path, spec.schema, keys) : emptyConfigFile();
	const config = { ...spec.defaults, ...Object.fromEntries(values) };
	const sources = Object.fromEntries([...values.keys()].map((key) => [key, path ?? ""]));
	return { ...findings, config, userConfig: config, project: {}, sources, wishes: [] };
}

/** If the file of answers cannot be read, no wish counts as allowed. */
function answersFor(packageName: string, cwd: string, problems: string[]): Map<string, boolean | undefined> {
	try {
		return new Map(readAnswers(packageName, cwd).map((answer) => [identityOf(answer), answer.isAllowed]));
	} catch (error) {
		problems.push(messageOf(error));
		return new Map();
	}
}

/** A bad file or value is ignored, and reported in `problems`. */
export function loadConfig<Config extends object>(spec: ConfigSpec<Config>, project: Project): LoadedConfig<Config> {
	const paths = configFiles(spec.packageName, project.cwd);
	const loaded = loadUserConfig(spec, paths.user);
	if (paths.project === paths.user || !existsSync(paths.project)) return loaded;
	const answers = answersFor(spec.packageName, project.cwd, loaded.problems);
	const isTrusted = project.isProjectTrusted();
	if (!isTrusted && answers.size === 0) return loaded;
	if (statSync(paths.project).size > MAX_PROJECT_KILOBYTES * 1024) {
		loaded.problems.push(`${paths.project} is over ${MAX_PROJECT_KILOBYTES} KB`);
		return loaded;
	}

	const file = readConfigFile(paths.project, spec.schema, Object.keys(spec.defaults));
	if (isTrusted) {
		loaded.problems = loaded.problems.concat(file.problems);
		loaded.rejected = loaded.rejected.concat(file.rejected);
		loaded.unknown = loaded.unknown.concat(file.unknown);
	}
	const rules = new Map<string, ProjectRule<unknown>>(Object.entries(spec.projectRules));
	const usersValues = new Map<string, unknown>(Object.entries(loaded.userConfig));
	function isInForce(key: string, value: unknown): boolean {
		const onlyTightens = rules.get(key)?.(value, usersValues.get(key)) ?? false;
		const isAllowed = answers.get(identityOf({ key, value }));
		// In an untrusted project a value applies only if it tightens, and the user made it: xray stores an answer for each
		// value that it writes. Such a limit must not lapse because pi has stopped trusting the project.
		if (!isTrusted) return onlyTightens && isAllowed === true;
		if (!onlyTightens) loaded.wishes.push({ key, value, isAllowed });
		return onlyTightens || isAllowed === true;
	}
	for (const [key, value] of file.values) {
		// A list or table is judged entry by entry.
		const parts = splitIntoParts(value).filter((part) => isInForce(key, part));
		if (parts.length === 0) continue;
		loaded.project = { ...loaded.project, [key]: joinParts(parts) };
		loaded.config = { ...loaded.config, [key]: joinParts([usersValues.get(key), ...parts]) };
		loaded.sources[key] = paths.project;
	}
	return loaded;
}
