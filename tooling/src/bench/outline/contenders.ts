// Our outline and ast-grep's, each on one thread and without its start-up.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";
import { entryLines, headerLines, OutlineError, outlineCache, outlineCode } from "@pi-lean/core/outline";
import { timeOf } from "../timing.ts";
import type { Sample } from "./sample.ts";

const AST_GREP = join(createRequire(import.meta.url).resolve("@ast-grep/cli/package.json"), "../ast-grep");

export function ourOutline({ path, text, language }: Sample): string {
	try {
		const outline = outlineCode(text, language);
		return [...headerLines(basename(path), outline), ...entryLines(outline.entries)].join("\n");
	} catch (error) {
		// The file is then read as it is.
		if (error instanceof OutlineError) return text;
		throw error;
	}
}

export function ourTime(samples: Sample[]): number {
	outlineCache.clear();
	return timeOf(() => samples.map(ourOutline));
}

const runAstGrep = (paths: string[], language: string): string =>
	execFileSync(AST_GREP, ["outline", "--view", "expanded", "--threads", "1", "--lang", language, ...paths], {
		encoding: "utf8",
		maxBuffer: 1 << 30,
	});

/** With copies, since it passes over a file whose extension is not its language's. */
export function withAstGrep<T>(samples: Sample[], use: (astGrep: { outlines(): string[]; time(): number }) => T): T {
	const { id = "", extensions: [extension] = [] } = samples[0]?.language ?? {};
	const folder = mkdtempSync(join(tmpdir(), "pi-lean-bench-"));
	function save(name: string | number, text: string): string {
		writeFileSync(join(folder, `${name}${extension}`), text);
		return join(folder, `${name}${extension}`);
	}
	try {
		const paths = samples.map(({ text }, index) => save(index, text));
		const empty = save("empty", "\n");
		return use({
			outlines: () => paths.map((path) => runAstGrep([path], id).replace(folder, "")),
			time: () => timeOf(() => runAstGrep(paths, id)) - timeOf(() => runAstGrep([empty], id)),
		});
	} finally {
		rmSync(folder, { recursive: true });
	}
}
