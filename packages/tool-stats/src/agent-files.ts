// This package's files in pi's agent folder.
import { mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { readJsonFile } from "@pi-lean/core/settings";

export const dataPath = (agentFolder: string, ...names: string[]): string =>
	join(agentFolder, "pi-tool-stats", ...names);

/** A damaged file counts as missing, and is not reported. Each caller explains why that is safe. */
export function readJsonOrEmpty(path: string): Record<string, unknown> {
	try {
		return readJsonFile(path);
	} catch {
		return {};
	}
}

/** The file is replaced in one step, so several processes can save at once. */
export async function replaceFile(path: string, data: string | Buffer): Promise<void> {
	const { default: writeFileAtomic } = await import("write-file-atomic");
	mkdirSync(dirname(path), { recursive: true });
	writeFileAtomic.sync(path, data, { fsync: false, mode: 0o600 });
}
