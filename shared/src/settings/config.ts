import { join } from "node:path";
import { CONFIG_DIR_NAME, type ExtensionContext, getAgentDir } from "@earendil-works/pi-coding-agent";
import * as v from "valibot";
import { cutText, messageOf } from "../text/index.ts";
import { readJsonFile } from "./json-file.ts";

const MAX_QUOTED_CHARS = 60;

/** Every key has a default, and an error message that says what it expects. */
type Schema = v.ObjectSchema<v.ObjectEntries, undefined>;
export type Config<S extends Schema> = v.InferOutput<S>;

export const setting = <S extends v.GenericSchema>(schema: S, fallback: v.InferInput<S>, description: string) =>
	v.optional(v.pipe(schema, v.description(description)), fallback);

export interface LoadedConfig<S extends Schema> {
	config: Config<S>;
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

/** Later files override earlier ones key by key. A bad file or value is a problem, and is passed over. */
export function loadConfig<S extends Schema>(schema: S, files: readonly string[]): LoadedConfig<S> {
	const values: Record<string, unknown> = {};
	const sources: Record<string, string> = {};
	const problems: string[] = [];
	const rejected: string[] = [];
	const unknown: string[] = [];
	const keys = new Map(Object.entries(schema.entries));
	for (const file of files) {
		try {
			for (const [key, value] of Object.entries(readJsonFile(file))) {
				if (key === "$schema") continue;
				const entry = keys.get(key);
				const checked = entry && v.safeParse(entry, value);
				if (checked?.success) {
					values[key] = value;
					sources[key] = file;
				} else if (checked) {
					rejected.push(key);
					const found = cutText(JSON.stringify(value), MAX_QUOTED_CHARS);
					problems.push(`${file}: "${key}" must be ${checked.issues[0].message}, not ${found}`);
				} else {
					unknown.push(key);
					problems.push(`${file}: "${key}" is not a setting; the settings are ${[...keys.keys()].join(", ")}`);
				}
			}
		} catch (error) {
			problems.push(messageOf(error));
			rejected.push(...keys.keys());
		}
	}
	return { config: v.parse(schema, values), sources, problems, rejected, unknown };
}
