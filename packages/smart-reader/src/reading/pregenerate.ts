// Outlines made ahead of the reads that are likely to follow an impact. They use the disk and show nothing:
// the cache gives an outline only for the very text that it was made from.
import { stat } from "node:fs/promises";
import { extname } from "node:path";
import { readRegularFile } from "@pi-lean/core/disk";
import { resolvePath } from "@pi-lean/core/files";
import { languageOfFile, outlineSource } from "@pi-lean/core/outline";
import { decodeText } from "@pi-lean/core/text";
import type { Runtime } from "../state/runtime.ts";

const MAX_WAITING = 20;
/** The worker parses one text at a time, so a larger file would keep a read waiting that someone did ask for. */
const MAX_BYTES = 200_000;

async function generate(path: string): Promise<boolean> {
	if ((await stat(path)).size > MAX_BYTES) return false;
	const text = decodeText(readRegularFile(path));
	const language = languageOfFile(path, text);
	if (language) await outlineSource(text, language);
	return language !== undefined;
}

export async function pregenerate(affected: readonly { file: string }[], { background }: Runtime): Promise<void> {
	const { waiting, made } = background;
	const isWorking = waiting.size > 0;
	const mayBeCode = (file: string) => languageOfFile(file) !== undefined || extname(file) === "";
	for (const { file } of affected) if (waiting.size < MAX_WAITING && mayBeCode(file)) waiting.add(file);
	// One file at a time, so that a read never queues behind more than one of them.
	for (const file of isWorking ? [] : waiting) {
		const { cwd } = background;
		if (cwd === undefined) break;
		const path = await resolvePath(file, cwd).catch(() => "");
		if (await generate(path).catch(() => false)) made.add(path);
		waiting.delete(file);
	}
}
