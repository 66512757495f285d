// pnpm bench:limits: how long the worst inputs take in each language, and how time and memory grow.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import {
	entryLines,
	type Language,
	languageOfFile,
	loadLanguage,
	OutlineError,
	outlineCache,
	outlineCode,
} from "@pi-lean/core/outline";
import { countLines } from "@pi-lean/core/text";
import { REPO_ROOT } from "../../harness/scratch.ts";
import { median, timeOf } from "../timing.ts";

const FIXTURES = join(REPO_ROOT, "shared/test/fixtures");
const MB = 1024 * 1024;
const PARSES = 5000;

const filled = (piece: string, chars: number): string => piece.repeat(chars / piece.length);
const nested = (open: string, close: string): string => `x = ${open.repeat(10_000)}${close.repeat(10_000)};\n`;

/** The worst inputs, each made from a language's ordinary source. */
const WORST: Record<string, (source: string) => string> = {
	"A 5 MB file": (source) => filled(source, 5 * MB),
	"1 MB on one line": (source) => filled(source.replace(/(\/\/|# ).*/g, "").replace(/\s+/g, " "), MB),
	"10,000 levels of (": () => nested("f(", ")"),
	"10,000 levels of {": () => nested("{\n", "}\n"),
	"10,000 levels of <": () => nested("a<", ">"),
	"1 MB of binary junk": () =>
		Buffer.from(Array.from({ length: MB }, (_, n) => 1 + (((n * n) % 1_000_003) % 255))).toString(),
	"3,000 comment lines in a body": () => `def f():\n    x = 1\n${"    # note\n".repeat(3000)}    return x\n`,
	"One 5 MB string": () => `x = "${filled("ab\\n", 5 * MB - 20)}";\n`,
	"A heredoc with a 300-character tag": () => `x = <<${"A".repeat(300)}\ntext\n${"A".repeat(300)}\n`,
	"1 MB of spaces": () => `x = {${" ".repeat(MB)}a }\n`,
	"200,000 blank lines": () => `class A {${"\n".repeat(200_000)}a }\n`,
	"A name of 1 MB": () => `${"A".repeat(MB)}(a) {\n}\n`,
	"200,000 unclosed brackets and quotes": () => filled("a<[/'(`\"/*\n", 2_000_000),
};

function attempt(text: string, language: Language): string {
	outlineCache.clear();
	try {
		return entryLines(outlineCode(text, language).entries).join("\n");
	} catch (error) {
		if (error instanceof OutlineError) return "";
		throw error;
	}
}

const samples = await Promise.all(
	readdirSync(FIXTURES).flatMap((name) => {
		const known = languageOfFile(name);
		const source = readFileSync(join(FIXTURES, name), "utf8");
		return known
			? loadLanguage(known).then((language) => ({ language, source, right: attempt(source, language) }))
			: [];
	}),
);

async function residentAfter(parses: number): Promise<number> {
	for (let round = 0; round < parses / samples.length; round++)
		for (const { source, language } of samples) attempt(source, language);
	// V8 optimises the grammars on other threads, which take memory until they are done.
	await setTimeout(2000);
	globalThis.gc?.();
	return Math.round(process.memoryUsage.rss() / MB);
}
const sizes: number[] = [];
while (sizes.length < 4) sizes.push(await residentAfter(PARSES));
console.log(`Resident memory after each ${PARSES} parses: ${sizes.join(", ")} MB`);

const growth = samples.map(({ source, language }) => {
	// PHP's tags and Kotlin's imports may stand only once.
	const [opening = ""] = /^<\?php|^package[\s\S]*\nimport .*/.exec(source) ?? [];
	const body = source.slice(opening.length).replace(/\n\?>[\s\S]*/, "\n");
	const timeAt = (lines: number) => {
		const text = opening + body.repeat(Math.ceil(1000 / countLines(source)) * (lines / 1000));
		return median([1, 2, 3, 4, 5].map(() => timeOf(() => attempt(text, language))));
	};
	const large = timeAt(10_000);
	const usual = timeAt(1000);
	return [language.name, { "1,000 lines, ms": Math.round(usual), "10,000 lines, ms": Math.round(large) }];
});
console.table(Object.fromEntries(growth));

const rows = Object.entries(WORST).map(([title, make]) => {
	const results = samples.map(({ source, language, right }) => {
		const text = (language.snippetPrefix ?? "") + make(source);
		let outline = "";
		const ms = Math.round(timeOf(() => (outline = attempt(text, language))));
		return { name: language.name, ms, isRefused: outline === "", isNextRight: attempt(source, language) === right };
	});
	const slowest = results.reduce((worst, each) => (each.ms > worst.ms ? each : worst));
	const refused = results.filter((each) => each.isRefused);
	const spoilt = results.filter((each) => !each.isNextRight);
	if (spoilt.length > 0) process.exitCode = 1;
	return [
		title,
		{ "slowest, ms": slowest.ms, in: slowest.name, "no outline": refused.length, "next file wrong": spoilt.length },
	];
});
console.table(Object.fromEntries(rows));
