import { accessSync, constants, existsSync, mkdirSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { readRegularFile } from "../disk/index.ts";
import { decodeText, isRecord, messageOf } from "../text/index.ts";

type JsonObject = Record<string, unknown>;

export class InvalidJsonError extends Error {
	readonly path: string;
	readonly text: string;

	constructor(path: string, text: string, cause: SyntaxError) {
		super(`${path} is not valid JSON: ${cause.message}`);
		this.path = path;
		this.text = text;
	}
}

/** The object in a JSON file; empty for a missing or blank file. Throws an error that names the file. */
export function readJsonFile(path: string): JsonObject {
	let text = "";
	let value: unknown;
	try {
		if (existsSync(path)) text = decodeText(readRegularFile(path));
		value = text.trim() ? JSON.parse(text) : {};
	} catch (error) {
		if (error instanceof SyntaxError) throw new InvalidJsonError(path, text, error);
		throw new Error(`${path} cannot be read: ${messageOf(error)}`);
	}
	if (!isRecord(value)) throw new Error(`${path} must hold a JSON object`);
	return value;
}

/** Sets some keys. Other keys, a symlink and the file's mode are kept. Throws for an unparsable or read-only file. */
export async function updateJsonFile(path: string, changes: JsonObject): Promise<void> {
	const { default: writeFileAtomic } = await import("write-file-atomic");
	const updated = { ...readJsonFile(path), ...changes };
	try {
		mkdirSync(dirname(path), { recursive: true });
		// An atomic write renames a new file over the old one, even a read-only one, so the permissions are checked here.
		if (existsSync(path)) {
			if ((statSync(path).mode & 0o222) === 0) throw new Error("it is read-only");
			accessSync(path, constants.W_OK);
		}
		writeFileAtomic.sync(path, `${JSON.stringify(updated, null, 2)}\n`);
	} catch (error) {
		throw new Error(`${path} cannot be written: ${messageOf(error)}`);
	}
}
