// The sums of each session file, kept so that a repeat reads only what has changed. It can be deleted at any time.
import { createHash } from "node:crypto";
import { mkdir } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { readRegularFile } from "@pi-lean/core/disk";
import type { FileBill } from "./read-file-bill.ts";

/** The build names this code's bundle by its content, so sums that other code made are never used. */
const CODE = basename(import.meta.url);
const CHECKSUM_BYTES = 32;
const MAX_MEGABYTES = 256;

/** By path. `stamp` is the file's size and times when it was read. */
export type Cache = Map<string, { stamp: string; bill: FileBill }>;

const pathIn = (agentFolder: string): string => join(agentFolder, "pi-tool-stats", "cost.cache");

/** Days are local, so the sums hold only for one time zone. A checksum that fits also vouches for the data's shape. */
const checksumOf = (data: Buffer): Buffer =>
	createHash("sha256").update(`${CODE} ${Intl.DateTimeFormat().resolvedOptions().timeZone}`).update(data).digest();

/** Empty if there is none, or if it is damaged or out of date. */
export function loadCache(agentFolder: string): Cache {
	try {
		const bytes = readRegularFile(pathIn(agentFolder), MAX_MEGABYTES);
		const data = bytes.subarray(CHECKSUM_BYTES);
		return checksumOf(data).equals(bytes.subarray(0, CHECKSUM_BYTES)) ? deserialize(data) : new Map();
	} catch {
		return new Map();
	}
}

/** It replaces the file in one step, so several processes can do it at once. */
export async function saveCache(agentFolder: string, cache: Cache): Promise<void> {
	const [path, data] = [pathIn(agentFolder), serialize(cache)];
	const { default: writeFileAtomic } = await import("write-file-atomic");
	await mkdir(dirname(path), { recursive: true });
	await writeFileAtomic(path, Buffer.concat([checksumOf(data), data]), { fsync: false, mode: 0o600 });
}
