// A list or a table in a config is checked, and agreed to, entry by entry. Any other value is a single part.
import { isRecord } from "../text/index.ts";

/** Each part has the shape of the whole: `["a", "b"]` gives `["a"]` and `["b"]`. */
export function splitIntoParts(value: unknown): unknown[] {
	if (Array.isArray(value)) return value.map((item) => [item]);
	return isRecord(value) ? Object.entries(value).map((entry) => Object.fromEntries([entry])) : [value];
}

/** Lists are concatenated and tables are merged. For other values, the last one wins. */
export function joinParts(parts: readonly unknown[]): unknown {
	if (parts.every(Array.isArray)) return parts.flat();
	return parts.every(isRecord) ? Object.fromEntries(parts.flatMap((part) => Object.entries(part))) : parts.at(-1);
}
