// Reads and checks one config file. After a mistake, as much as possible of the file still applies, since it may hold
// limits.

import { parse as parseLeniently } from "jsonc-parser";
import type * as z from "zod/mini";
import { cutText, fieldsOf, messageOf, plural } from "../text/index.ts";
import { InvalidJsonError, readJsonFile } from "./json-file.ts";
import { joinParts, splitIntoParts } from "./parts.ts";

const MAX_QUOTED_CHARS = 60;
const MAX_PROBLEMS = 10;
/** The lenient parser is recursive, and a config that a person has typed is far smaller than this. */
const MAX_REPAIRED_CHARS = 100_000;

export interface ConfigFile {
	/** The values that passed the schema, by key. */
	values: Map<string, unknown>;
	problems: string[];
	/** The keys with a value or an entry that was ignored. If the file cannot be parsed, all keys are listed. */
	rejected: string[];
	/** The keys that are not known settings. */
	unknown: string[];
}

export const emptyConfigFile = (): ConfigFile => ({ values: new Map(), problems: [], rejected: [], unknown: [] });

export const quoteValue = (value: unknown): string => cutText(JSON.stringify(value), MAX_QUOTED_CHARS);

/** The fields that can still be read from a file with a comment, a stray comma or a missing brace. */
function salvagedFields({ text }: InvalidJsonError): Record<string, unknown> {
	try {
		return fieldsOf(parseLeniently(text.slice(0, MAX_REPAIRED_CHARS)));
	} catch {
		return {};
	}
}

/** Only values that the file sets are checked, so without a config file the schema is never built. */
export function readConfigFile(path: string, schema: z.ZodMiniType<object>, keys: readonly string[]): ConfigFile {
	const file = emptyConfigFile();
	function readFields(): Record<string, unknown> {
		try {
			return readJsonFile(path);
		} catch (error) {
			const isInvalidJson = error instanceof InvalidJsonError;
			file.rejected.push(...keys);
			file.problems.push(`${messageOf(error)}${isInvalidJson ? ". A part of it cannot be read" : ""}`);
			return isInvalidJson ? salvagedFields(error) : {};
		}
	}
	function addValue(key: string, value: unknown): void {
		const check = (part: unknown) => schema.safeParse({ [key]: part });
		const { error } = check(value);
		if (!error) return void file.values.set(key, value);
		// One bad item of a list or a table does not cost the good ones.
		const parts = splitIntoParts(value);
		const goodParts = parts.filter((part) => check(part).success);
		const badParts = parts.filter((part) => !check(part).success);
		const found = quoteValue(goodParts.length > 0 ? joinParts(badParts) : value);
		if (goodParts.length > 0) file.values.set(key, joinParts(goodParts));
		file.rejected.push(key);
		file.problems.push(`${path}: "${key}" must be ${error.issues[0]?.message}, not ${found}`);
	}

	for (const [key, value] of Object.entries(readFields())) {
		if (keys.includes(key)) addValue(key, value);
		else if (key !== "$schema") {
			file.unknown.push(key);
			file.problems.push(`${path}: ${quoteValue(key)} is not a setting; the settings are ${keys.join(", ")}`);
		}
	}
	const notListed = file.problems.splice(MAX_PROBLEMS);
	if (notListed.length > 0) file.problems.push(`${path} has ${plural(notListed.length, "more problem")}`);
	return file;
}
