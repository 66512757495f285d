import { createHash } from "node:crypto";

/** Lines as an editor counts them: a final line break starts no new one. */
export function countLines(text: string): number {
	let breaks = 0;
	for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) breaks++;
	return text === "" || text.endsWith("\n") ? breaks : breaks + 1;
}

/** The first 128 bits of the SHA-256 of the text as UTF-8. Session files store it. */
export const hashText = (text: string): string => createHash("sha256").update(text).digest("hex").slice(0, 32);
