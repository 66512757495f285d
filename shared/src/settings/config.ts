import { join } from "node:path";
import { CONFIG_DIR_NAME, type ExtensionContext, getAgentDir } from "@earendil-works/pi-coding-agent";
import * as z from "zod/mini";
import { cutText, type LazySchema, messageOf } from "../text/index.ts";
import { readJsonFile } from "./json-file.ts";

const MAX_QUOTED_CHARS = 60;

/** One key of a config. Its schema's error message must say what it expects. */
export const setting = <S extends z.ZodMiniType>(
	schema: S,
	fallback: z.util.NoUndefined<z.output<S>>,
	description: string,
) => z._default(schema, fallback).check(z.describe(description));

export interface LoadedConfig<Config> {
	config: Config;
	/** The file that each key's value came from, for the keys that are not at their default. */
	sources: Record<string, string>;
	problems: string[];
	/** The keys whose value was passed over. For a file that cannot be parsed, that may be any of them. */
	rejected: string[];
	/** The keys that are no settings. */
	unknown: string[];
}

/** The user's file, then the project's if the project is trusted. */
export function configFiles(
	name: string,
	ctx: Pick<ExtensionContext, "cwd" | "isProjectTrusted">,
): [string, ...string[]] {
	const inside = (...folder: string[]) => join(...folder, name, "config.json");
	return [inside(getAgentDir()), ...(ctx.isProjectTrusted() ? [inside(ctx.cwd, CONFIG_DIR_NAME)] : [])];
}

/**
 * Later files override earlier ones key by key. A bad file or value is a problem, and is passed over.
 * The schema is asked only about values that are set, so without a config file it is never built.
 */
export function loadConfig<Config extends object>(
	schema: LazySchema<Config>,
	defaults: NoInfer<Config>,
	files: readonly string[],
): LoadedConfig<Config> {
	const values: Record<string, unknown> = {};
	const sources: Record<string, string> = {};
	const problems: string[] = [];
	const rejected: string[] = [];
	const unknown: string[] = [];
	const keys = Object.keys(defaults);
	for (const file of files) {
		try {
			for (const [key, value] of Object.entries(readJsonFile(file))) {
				if (key === "$schema") continue;
				const checked = keys.includes(key) ? schema().safeParse({ [key]: value }) : undefined;
				if (checked?.success) {
					values[key] = value;
					sources[key] = file;
				} else if (checked) {
					rejected.push(key);
					const found = cutText(JSON.stringify(value), MAX_QUOTED_CHARS);
					problems.push(`${file}: "${key}" must be ${checked.error.issues[0]?.message}, not ${found}`);
				} else {
					unknown.push(key);
					problems.push(`${file}: "${key}" is not a setting; the settings are ${keys.join(", ")}`);
				}
			}
		} catch (error) {
			problems.push(messageOf(error));
			rejected.push(...keys);
		}
	}
	return { config: { ...defaults, ...values }, sources, problems, rejected, unknown };
}
