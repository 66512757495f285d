// Our outline and ast-grep's, each on one thread, in processor time and without its start-up.
import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { basename, join } from "node:path";
import { entryLines, headerLines, OutlineError, outlineCache, outlineCode } from "@pi-lean/core/outline";
import { createScratch } from "../../harness/scratch.ts";
import { processorTimeOf } from "../timing.ts";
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
	return processorTimeOf(() => samples.map(ourOutline));
}

const OPTIONS = ["outline", "--view", "expanded", "--threads", "1", "--lang"];

const runAstGrep = (paths: string[], language: string): string =>
	execFileSync(AST_GREP, [...OPTIONS, language, ...paths], { encoding: "utf8", maxBuffer: 1 << 30 });

/** Node does not report a child's processor time, so bash's `time` measures it. */
function astGrepTime(paths: string[], language: string): number {
	const script = 'TIMEFORMAT="%3U %3S"; { time "$@" >/dev/null; } 2>&1';
	const seconds = execFileSync("bash", ["--norc", "-c", script, "bash", AST_GREP, ...OPTIONS, language, ...paths], {
		encoding: "utf8",
		env: { LC_ALL: "C", PATH: process.env.PATH },
	});
	const [user, system] = seconds.split(" ");
	return 1000 * (Number(user) + Number(system));
}

/** ast-grep gets copies, since it skips a file whose extension does not fit the language. */
export function astGrepFor(samples: Sample[]) {
	const { id = "", extensions: [extension] = [] } = samples[0]?.language ?? {};
	const { cwd, write, remove } = createScratch();
	function save(name: string | number, text: string): string {
		write({ [`${name}${extension}`]: text });
		return join(cwd, `${name}${extension}`);
	}
	const paths = samples.map(({ text }, index) => save(index, text));
	const empty = save("empty", "\n");
	return {
		outlines: () => paths.map((path) => runAstGrep([path], id).replace(cwd, "")),
		time: () => astGrepTime(paths, id) - astGrepTime([empty], id),
		[Symbol.dispose]: remove,
	};
}
