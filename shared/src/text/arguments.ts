// What a tool call's arguments hold.
import { fieldsOf, parsedIfJson } from "./values.ts";

/** Every string in a value, at any depth. */
export function stringsIn(value: unknown): string[] {
	if (typeof value === "string") return [value];
	return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

/** What an `edit` call replaces: a list under `edits`, or in pi's earlier form one pair beside the path. */
export function replacementsIn(args: Record<string, unknown>): { oldText: string; newText: string }[] {
	return [args, ...[parsedIfJson(args.edits)].flat().map(fieldsOf)].flatMap(({ oldText, newText }) =>
		typeof oldText === "string" && typeof newText === "string" ? { oldText, newText } : [],
	);
}
