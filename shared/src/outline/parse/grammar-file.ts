import { readFile } from "node:fs/promises";
import { createRequire } from "node:module";
import type { Language } from "../languages/language.ts";

/** A grammar from its npm package. The build puts grammar-file.bundled.ts in this file's place. */
export const readGrammar = ({ id, grammarPackage, grammarName = id }: Language): Promise<Uint8Array> =>
	readFile(createRequire(import.meta.url).resolve(`${grammarPackage}/tree-sitter-${grammarName}.wasm`));
