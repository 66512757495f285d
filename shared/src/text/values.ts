// Values from outside: a model's arguments, config, session entries and events.
import * as z from "zod/mini";

/** Undefined for a text that is not JSON. */
export function tryParseJson(text: string): unknown {
	try {
		return JSON.parse(text);
	} catch {
		return undefined;
	}
}

/** Some models send a list or an object as a string of JSON. Anything else comes back as it is. */
export const parsedIfJson = (value: unknown): unknown =>
	typeof value === "string" && /^\s*[[{]\s*"/.test(value) ? (tryParseJson(value) ?? value) : value;

/** The value without the fields that the schema lacks, or undefined if the value does not fit. */
export const parsedAs = <Output>(schema: z.ZodMiniType<Output>, value: unknown): Output | undefined =>
	schema.safeParse(value).data;

/** Like `parsedAs`, but throws if the value does not fit. The error starts with `who`, and lists each message once. */
export function checkedAs<Output>(schema: z.ZodMiniType<Output>, value: unknown, who: string): Output {
	const result = schema.safeParse(value);
	if (result.success) return result.data;
	throw new Error(`${who}: ${[...new Set(result.error.issues.map(({ message }) => message))].join("; ")}`);
}

/** The schema of a whole number within bounds. Every failure has the message `expected`. */
export const wholeNumber = (expected: string, least: number, most = Number.MAX_SAFE_INTEGER) =>
	z.int(expected).check(z.minimum(least, expected), z.maximum(most, expected));

/** Like `wholeNumber`, for a tool's argument, which some models send as a string. */
export const wholeNumberArgument = (expected: string, least: number) =>
	z.pipe(z.coerce.number(expected), wholeNumber(expected, least));

export const isRecord = (value: unknown): value is Record<string, unknown> =>
	typeof value === "object" && value !== null && !Array.isArray(value);

/** The value itself if it is an object, and otherwise an empty object, so that any value can be destructured. */
export const fieldsOf = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {});

/** The objects in a list. Empty if the value is not a list. */
export const recordsIn = (value: unknown): Record<string, unknown>[] =>
	Array.isArray(value) ? value.filter(isRecord) : [];

/** Whether the value is a Node error with this code. Errors from `node:vm` are not instances of `Error`. */
export const hasErrorCode = (error: unknown, code: string): boolean => fieldsOf(error).code === code;
