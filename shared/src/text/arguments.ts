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

/** Reads a number, which a model may have sent as a string. `Number` alone throws on some objects. */
export const numberIn = (value: unknown): number | undefined =>
	typeof value === "number" || typeof value === "string" ? Number(value) : undefined;

/** The line that a `read` with these arguments starts at. */
export const startLineOfRead = ({ offset }: Record<string, unknown>): number => Math.max(1, numberIn(offset) || 1);

/** Whether the tool is one of the two with which pi changes a file. */
export const isEditOrWrite = (tool: unknown): boolean => tool === "edit" || tool === "write";
