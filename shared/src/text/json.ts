/** Some models send a list or an object as a string of JSON. Anything else comes back as it is. */
export function parsedIfJson(value: unknown): unknown {
	try {
		return typeof value === "string" && /^\s*[[{]\s*"/.test(value) ? JSON.parse(value) : value;
	} catch {
		return value;
	}
}
