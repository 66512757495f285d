// pnpm bench:index [--files N] FOLDER QUERY SYMBOL: how long answers take in the real pi, with and without an index.
import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, globSync, lstatSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { parseArgs } from "node:util";
import { sum } from "@pi-lean/core/text";
import { createScratch } from "../../harness/index.ts";
import { inNewProcess, median, millisecondsOf, timeOf } from "../timing.ts";
import { isCodePath } from "./commits.ts";
import { startIn } from "./start-in.ts";

const MEGABYTE = 1024 * 1024;
/** The path in a map's line for a file, or in the header of a symbol's source. */
const SHOWN_FILE = /^(?:\[\S+ · (?=\S+ · lines? ))?([^ [][^ :]*)(?: · |$)/;
const megabytesIn = (paths: string[]) => Math.round(sum(paths.map((path) => statSync(path).size)) / MEGABYTE);

const { values, positionals } = parseArgs({
	options: {
		files: { type: "string" },
		runs: { type: "string", default: "5" },
		step: { type: "string" },
		kept: { type: "string" },
	},
	allowPositionals: true,
});
const [folder, query, symbol] = positionals;
if (!folder || !query || !symbol) throw new Error("Give a folder, a query, and a symbol that it defines once.");
const CALLS: Record<string, object> = {
	map: { mode: "map", query },
	symbol: { mode: "symbol", symbol },
	impact: { mode: "impact", symbol },
	whole: { mode: "map", query, wait: true },
};

interface Timed {
	ms: number;
	isWhole: boolean;
	/** The file of a symbol, or the first five of a map. */
	files: string[];
}

/** Runs in a process of its own. A step is a key of `CALLS`, or `edit`, which changes the file that was shown last. */
async function runSteps(project: string, steps: string[]) {
	using pi = await startIn(project, values.kept);
	await pi.run("Hello.", ["Hello."]);
	const startMegabytes = Math.round(process.memoryUsage.rss() / MEGABYTE);
	const delays = monitorEventLoopDelay();
	delays.enable();
	const calls: Timed[] = [];
	for (const step of steps) {
		if (step === "edit") {
			appendFileSync(join(project, calls.at(-1)?.files[0] ?? ""), "\n");
			continue;
		}
		let text = "";
		const ms = await millisecondsOf(async () => {
			const result = await pi.call(["smart_read", { path: ".", ...CALLS[step] }]);
			if (result.isError && !result.text.includes('"wait":true')) throw new Error(result.text);
			({ text } = result);
		});
		const files = text.split("\n").flatMap((line) => SHOWN_FILE.exec(line)?.[1] ?? []);
		calls.push({ ms, isWhole: !/not (indexed|searched|checked) yet/.test(text), files: files.slice(0, 5) });
	}
	return {
		calls,
		cpuSeconds: Math.round((process.cpuUsage().user + process.cpuUsage().system) / 1e6),
		startMegabytes,
		peakMegabytes: Math.round(process.resourceUsage().maxRSS / 1024),
		stallMs: Math.round(delays.max / 1e6),
	};
}

/** A copy of the folder's code and ignore rules, which can be edited. With `--files`, evenly spread ones and all that have the symbol. */
function copyCode(from: string, to: string, name: string): { files: number; megabytes: number } {
	const all = globSync("**/*", { cwd: from })
		.filter((path) => isCodePath(path) && lstatSync(join(from, path)).isFile())
		.sort();
	const share = Number(values.files ?? all.length) / all.length;
	const isChosen = (path: string, place: number) =>
		Math.floor((place + 1) * share) > Math.floor(place * share) || readFileSync(join(from, path)).includes(name);
	const chosen = all.filter(isChosen);
	const ignoreFiles = globSync("**/.gitignore", { cwd: from });
	for (const path of [...chosen, ...ignoreFiles]) cpSync(join(from, path), join(to, path));
	return { files: chosen.length, megabytes: megabytesIn(chosen.map((path) => join(to, path))) };
}

function measure(source: string, ...asked: [query: string, symbol: string]): void {
	using scratch = createScratch();
	const project = scratch.cwd;
	const kept = join(scratch.root, "kept");
	const run = (steps: string, hasIndex = true): Awaited<ReturnType<typeof runSteps>> =>
		inNewProcess(import.meta.filename, "--step", steps, ...(hasIndex ? ["--kept", kept] : []), project, ...asked);
	const repeated = <Result>(work: () => Result) => Array.from({ length: Number(values.runs) }, work);
	const medianAt = (runs: { calls: Timed[] }[], place: number) =>
		Math.round(median(runs.map(({ calls }) => calls[place]?.ms ?? 0)));
	const size = copyCode(source, project, asked[1]);
	const { calls, ...cost } = run("whole");
	const seconds = Math.round(medianAt([{ calls }], 0) / 100) / 10;
	const indexMegabytes = megabytesIn(globSync(join(kept, "index/*")));
	console.table([{ ...size, "whole index, s": seconds, isWhole: calls[0]?.isWhole, ...cost, indexMegabytes }]);
	const rows = ["map", "symbol", "impact"].map((call) => {
		const first = repeated(() => run(call, false));
		const later = repeated(() => run(`${call},${call},edit,${call},edit,${call}`));
		const same = first.map(
			({ calls }) => calls[0]?.files.filter((file) => later[0]?.calls[0]?.files.includes(file)).length ?? 0,
		);
		return {
			call,
			"no index": medianAt(first, 0),
			"whole then": `${first.filter(({ calls }) => calls[0]?.isWhole).length} of ${first.length}`,
			"same first files": median(same),
			"new process": medianAt(later, 0),
			again: medianAt(later, 1),
			"first edit": medianAt(later, 2),
			"next edit": medianAt(later, 3),
			peakMegabytes: Math.max(...[...first, ...later].map(({ peakMegabytes }) => peakMegabytes)),
		};
	});
	console.table(rows);
	const search = () => execFileSync("rg", ["-nw", asked[1], "."], { cwd: project, maxBuffer: 1 << 30 });
	console.log(`rg -nw: ${Math.round(median(repeated(() => timeOf(search))))} ms`);
}

if (values.step) console.log(JSON.stringify(await runSteps(folder, values.step.split(","))));
else measure(folder, query, symbol);
