// pnpm bench:bulk-read: the time of one call in the real pi, beside a baseline. Every run is a new process.
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { getPackageDir } from "@earendil-works/pi-coding-agent";
import { countLines, sum } from "@pi-lean/core/text";
import { type Call, createScratch, REPO_ROOT, startPi } from "../harness/index.ts";
import type { Files } from "../harness/scratch.ts";
import { inNewProcess, median, millisecondsOf } from "./timing.ts";

const RUNS = 3;
const UNLIMITED = 100_000_000;

interface Case {
	name: string;
	files(): Files;
	args(folder: string): Call[1];
	/** What the result must hold, and how often, for its time to count. */
	expected: [RegExp, number];
	baseline: "read" | "fs.globSync";
}

const filesOf = (count: number, file: (n: number) => [string, string]): Files =>
	Object.fromEntries(Array.from({ length: count }, (_, n) => file(n)));

function sources(count: number): Case {
	const files = () => {
		const paths = globSync("dist/{core,modes,utils}/**/*.js", { cwd: getPackageDir() }).sort().slice(0, 200);
		const texts = paths.map((path) => readFileSync(join(getPackageDir(), path), "utf8"));
		// The comment makes each copy a text that the cache has not seen.
		return filesOf(count, (n) => [`f${n}.js`, `${texts[n % texts.length]}\n// ${n}\n`]);
	};
	return {
		name: `outline ${count} source files`,
		files,
		args: (folder) => ({ paths: [`${folder}/*.js`], mode: "outline", max_chars: UNLIMITED }),
		expected: [/^\[(outline|head and tail) of /gm, count],
		baseline: "read",
	};
}

const tree = (count: number): Case => ({
	name: `glob over ${count} files`,
	files: () => filesOf(count, (n) => [`d${n % 50}/e${Math.floor(n / 1000)}/f${n}.${n % 10 ? "txt" : "md"}`, "text\n"]),
	args: (folder) => ({ paths: [`${folder}/**/*.md`] }),
	expected: [new RegExp(`^\\[${count / 10} files`, "g"), 1],
	baseline: "fs.globSync",
});

const longFile = (lines: number): Case => ({
	name: `text of ${lines} lines`,
	files: () => ({ "log.txt": "one line of a log, of usual size\n".repeat(lines) }),
	args: (folder) => ({ paths: [`${folder}/log.txt`], mode: "full", max_chars: UNLIMITED }),
	expected: [/one line of a log/g, lines],
	baseline: "read",
});

const CASES = [sources(200), sources(2000), tree(5000), tree(50_000), longFile(10_000), longFile(100_000)];

async function measure({ args, expected: [pattern, times], baseline }: Case, folder: string): Promise<number[]> {
	using pi = await startPi({ packages: [join(REPO_ROOT, "packages/bulk-read")], contextWindow: UNLIMITED });
	let text = "";
	const ms = await millisecondsOf(async () => ({ text } = await pi.call(["bulk_read", args(folder)])));
	if (text.match(pattern)?.length !== times) throw new Error(`Not the expected result: ${text.slice(0, 300)}`);
	if (baseline === "fs.globSync") return [ms, await millisecondsOf(() => globSync("**/*.md", { cwd: folder }))];
	await pi.restart("new");
	const reads = globSync(`${folder}/*`).map((path): Call => ["read", { path }]);
	return [ms, await millisecondsOf(() => pi.run("Read them.", [reads]))];
}

function compare(each: Case, index: number) {
	const files = each.files();
	using scratch = createScratch(files);
	const runs: number[][] = Array.from({ length: RUNS }, () =>
		inNewProcess(import.meta.filename, `${index}`, scratch.cwd),
	);
	const column = (at: number) => Math.round(median(runs.map((times) => times[at] ?? 0)));
	const lines = sum(Object.values(files).map((text) => countLines(String(text))));
	return { case: each.name, lines, "bulk_read ms": column(0), baseline: each.baseline, "baseline ms": column(1) };
}

const [index, folder] = process.argv.slice(2);
const chosen = CASES[Number(index)];
if (chosen && folder) console.log(JSON.stringify(await measure(chosen, folder)));
else console.table(CASES.map(compare));
