// Values from outside: a model's arguments, config, session entries and events.
import * as v from "valibot";

/** Some models send a list or an object as a string of JSON. Anything else comes back as it is. */
export function parsedIfJson(value: unknown): unknown {
	try {
		return typeof value === "string" && /^\s*[[{]\s*"/.test(value) ? JSON.parse(value) : value;
	} catch {
		return value;
	}
}

/** The value without the fields that the schema lacks, or nothing if it does not fit. */
export function parsedAs<Output>(schema: v.GenericSchema<unknown, Output>, value: unknown): Output | undefined {
	const result = v.safeParse(schema, value, { abortEarly: true });
	return result.success ? result.output : undefined;
}

/** The same, but a value that does not fit throws an error with each of the schema's messages once. */
export function checkedAs<Output>(schema: v.GenericSchema<unknown, Output>, value: unknown, who: string): Output {
	const result = v.safeParse(schema, value);
	if (result.success) return result.output;
	throw new Error(`${who}: ${[...new Set(result.issues.map(({ message }) => message))].join("; ")}`);
}

/** A whole number within bounds. Every way to miss it has the message `expected`. */
export const wholeNumber = (expected: string, least: number, most = Number.MAX_SAFE_INTEGER) =>
	v.pipe(v.number(expected), v.integer(expected), v.minValue(least, expected), v.maxValue(most, expected));
