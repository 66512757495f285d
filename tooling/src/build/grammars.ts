import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { brotliCompressSync, constants } from "node:zlib";
import { LANGUAGES } from "@pi-lean/core/outline";

const COMPRESSION = { params: { [constants.BROTLI_PARAM_QUALITY]: 9, [constants.BROTLI_PARAM_LGWIN]: 24 } };

/** Puts each language's grammar in `folder`, compressed, and returns the files that they came from. */
export function copyGrammars(folder: string): string[] {
	const fromCore = createRequire(import.meta.resolve("@pi-lean/core/outline"));
	mkdirSync(folder, { recursive: true });
	// Languages can share a grammar, or have none.
	const packages = new Map(LANGUAGES.map(({ id, grammarPackage, grammarName = id }) => [grammarName, grammarPackage]));
	return [...packages].flatMap(([name, grammarPackage]) => {
		if (!grammarPackage) return [];
		const source = fromCore.resolve(`${grammarPackage}/tree-sitter-${name}.wasm`);
		writeFileSync(join(folder, `${name}.wasm.br`), brotliCompressSync(readFileSync(source), COMPRESSION));
		return source;
	});
}
