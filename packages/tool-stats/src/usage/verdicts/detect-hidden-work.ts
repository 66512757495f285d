// An extension may provide a model or an MCP server, or listen to other extensions. pi does not credit that work to the
// extension, which would then look unused. So its source is searched for such work.
import { statSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { dirname, resolve } from "node:path";
import { readRegularFile } from "@pi-lean/core/disk";

const HIDDEN_WORK = /\b(register(Provider|McpServer|VirtualModel)|events\s*\.\s*on)\b/;
/** The quoted module after `from`, `import` or `require`. */
const IMPORT = /\b(?:from|import|require)\s*\(?\s*["'`]([\w@.#][\w@./:#-]*|\.{1,2}\/[^"'`\n]*)["'`]/g;
/** pi hands these to an extension, and they register nothing for it. */
const SUPPLIED_BY_PI = /^(?:@(?:earendil-works|mariozechner)\/pi-|(?:@sinclair\/)?typebox(?:\/|$))/;
const ENDINGS = [".ts", ".js", ".mts", ".mjs", ".cts", ".cjs", ".tsx", ".jsx"];
const MAX_FILES = 200;

function fileFor(target: string): string {
	const guesses = [
		target,
		target.replace(/js(x?)$/, "ts$1"),
		...ENDINGS.flatMap((ending) => [target + ending, resolve(target, `index${ending}`)]),
	];
	return guesses.find((guess) => statSync(guess, { throwIfNoEntry: false })?.isFile()) ?? target;
}

/**
 * Searches the entry file and all that it imports, libraries included. Also true if those cannot all be read, since the
 * advice must err towards keeping the extension.
 */
export function mayDoHiddenWork(entryFile: string): boolean {
	const files = new Set([entryFile]);
	try {
		for (const file of files) {
			const source = readRegularFile(file).toString();
			if (HIDDEN_WORK.test(source) || files.size > MAX_FILES) return true;
			for (const [, target = ""] of source.matchAll(IMPORT)) {
				if (isBuiltin(target) || SUPPLIED_BY_PI.test(target)) continue;
				const isRelative = target.startsWith(".");
				files.add(isRelative ? fileFor(resolve(dirname(file), target)) : createRequire(file).resolve(target));
			}
		}
		return false;
	} catch {
		return true;
	}
}
