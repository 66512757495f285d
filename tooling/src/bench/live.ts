// A live model does a series of tasks in the real pi, with and without pi-lean. docs/live-benchmark.md has the method.
import { execFileSync, spawnSync } from "node:child_process";
import { basename, extname, join, resolve } from "node:path";
import { createInterface } from "node:readline/promises";
import { parseArgs } from "node:util";
import { messageOf, plural } from "@pi-lean/core/text";
import { typedArguments } from "../command-line.ts";
import { REPO_ROOT } from "../harness/scratch.ts";
import { printReport } from "../live/report.ts";
import { type Plan, RELAY, readRuns, SET_UPS, type SetUp } from "../live/runs.ts";
import { loadSeries, seriesFile } from "../live/series.ts";
import { createRunFolder, runToEnd, startInBackground } from "../live/start-run.ts";

const USAGE = `pnpm bench:live --model provider/id [--max-cost DOLLARS] [--yes]   runs a model, with your sign-in or key
pnpm bench:live --model relay                                      starts runs that are played from a shell
pnpm bench:live --results                                          prints every run so far
Options: [--series NAME|PATH]... [--set-up plain|lean]... [--runs N] [--out FOLDER]`;

const OPTIONS = {
	model: { type: "string" },
	results: { type: "boolean" },
	series: { type: "string", multiple: true },
	"set-up": { type: "string", multiple: true },
	runs: { type: "string", default: "1" },
	"max-cost": { type: "string", default: "5" },
	out: { type: "string", default: join(REPO_ROOT, "live-runs") },
	yes: { type: "boolean" },
} as const;
const DEFAULT_SERIES = ["commander", "luxon"];

const NO_RIPGREP =
	"rg is not on the PATH. pi's prompt recommends it, so a model may lose turns that it would not lose for a user.";

const readOptions = () => parseArgs({ args: typedArguments(), options: OPTIONS }).values;

const isSetUp = (name: string): name is SetUp => SET_UPS.some((setUp) => setUp === name);

function checkoutCommit(): string {
	const options = { cwd: REPO_ROOT, encoding: "utf8" } as const;
	return execFileSync("git", ["describe", "--always", "--dirty", "--exclude=*"], options).trim();
}

/** The set-ups take turns, so that a provider's drift over time falls on both. */
async function plansFor(model: string, options: ReturnType<typeof readOptions>): Promise<Plan[]> {
	const { series = DEFAULT_SERIES, "set-up": setUps = [...SET_UPS] } = options;
	const runs = Number(options.runs);
	const maxCost = Number(options["max-cost"]);
	if (!Number.isInteger(runs) || runs < 1) throw new Error("--runs is a whole number, 1 or more.");
	if (!(maxCost > 0)) throw new Error("--max-cost is a number of dollars for each run, such as 5.");
	if (!setUps.every(isSetUp)) throw new Error(`--set-up is ${SET_UPS.join(" or ")}.`);
	const files = series.map(seriesFile);
	// A series that does not load should fail before any money is spent.
	await Promise.all(files.map(loadSeries));
	const common = { model, maxCost, commit: checkoutCommit(), startedAt: new Date().toISOString() };
	const round = files.flatMap((file) =>
		setUps.map((setUp) => ({ series: basename(file, extname(file)), seriesFile: file, setUp, ...common })),
	);
	return Array.from({ length: runs }, () => round).flat();
}

function describeCost(plans: Plan[], maxCost: number): string {
	return `This makes ${plural(plans.length, "run")}, at your expense. A run is stopped after the reply that takes it over $${maxCost},
so together they may cost about $${plans.length * maxCost}. A model whose prices pi does not know is never stopped.
The model's commands run on this machine, in a scratch folder, with no sandbox.`;
}

async function userAgrees(): Promise<boolean> {
	if (!process.stdin.isTTY) return false;
	const terminal = createInterface(process.stdin, process.stdout);
	const answer = await terminal.question("Start? [y/N] ");
	terminal.close();
	return /^y/i.test(answer);
}

async function startRelayedRuns(plans: Plan[], out: string): Promise<void> {
	for (const plan of plans) {
		const folder = createRunFolder(out, plan);
		const { command, brief, pid } = await startInBackground(folder);
		console.log(`${basename(folder)}  command ${command}  brief ${brief}  process ${pid}`);
	}
	console.log(
		"Give each brief to a fresh model. When it answers STOP, give the same brief to another, until FINISHED.",
	);
}

async function main(): Promise<void> {
	const options = readOptions();
	const out = resolve(options.out);
	if (options.results) {
		const runs = readRuns(out);
		if (runs.length === 0) throw new Error(`There are no runs in ${out}.`);
		return printReport(runs);
	}
	if (!options.model) throw new Error(USAGE);
	const plans = await plansFor(options.model, options);
	if (spawnSync("rg", ["--version"]).error) console.warn(NO_RIPGREP);
	if (options.model === RELAY) return startRelayedRuns(plans, out);
	console.log(describeCost(plans, Number(options["max-cost"])));
	if (!options.yes && !(await userAgrees())) throw new Error("Nothing was run. --yes starts without asking.");
	for (const plan of plans) {
		const folder = createRunFolder(out, plan);
		console.log(`Running ${basename(folder)}`);
		await runToEnd(folder);
	}
	printReport(readRuns(out));
}

await main().catch((error) => {
	console.error(messageOf(error));
	process.exitCode = 1;
});
