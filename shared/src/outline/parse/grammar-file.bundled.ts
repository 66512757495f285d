import { readFile } from "node:fs/promises";
import { promisify } from "node:util";
import { brotliDecompress } from "node:zlib";
import type { Language } from "../languages/language.ts";

/** A grammar from the compressed copy that the build puts beside the bundle. */
export const readGrammar = async ({ id, grammarName = id }: Language): Promise<Uint8Array> =>
	promisify(brotliDecompress)(await readFile(new URL(`./grammars/${grammarName}.wasm.br`, import.meta.url)));
