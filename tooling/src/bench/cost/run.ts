// pnpm bench:cost: the cost report on a gigabyte of session files, beside ccusage, in a shell and in the real pi.
// It needs GNU time, which also measures a program that is not Node.
import { execSync, spawnSync } from "node:child_process";
import { appendFileSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { formatDollars } from "@pi-lean/core/text";
import { createScratch, REPO_ROOT, startPi } from "../../harness/index.ts";
import { median, millisecondsOf } from "../timing.ts";
import { DAYS, longSession, writeSessions } from "./write-sessions.ts";

const PEER = "ccusage@20.0.24";
const PACKAGE = join(REPO_ROOT, "packages/tool-stats");
const ROUNDS = 3;
const LONG_SESSION_REQUESTS = [10_000, 40_000];
const APPENDED_LINES = 20;

/** npm needs the user's real home folder, which `startPi` replaces in the environment. */
const USERS_ENV = { ...process.env };
using pi = await startPi({ packages: [PACKAGE] });
using peerFolder = createScratch({ "package.json": "{}" });
const sessions = join(pi.agentDir, "sessions");
const forgetCache = () => rmSync(join(pi.agentDir, "pi-tool-stats"), { recursive: true, force: true });

interface Measured {
	seconds: number;
	processorSeconds: number;
	megabytes: number;
	total: number;
}

function runNode(args: string[]): Measured {
	const { stdout, stderr, status } = spawnSync("time", ["--format", "%e %U %S %M", process.execPath, ...args], {
		encoding: "utf8",
		maxBuffer: 1e8,
	});
	if (status !== 0) throw new Error(stderr ?? "GNU time is not installed");
	const [seconds = 0, user = 0, system = 0, kilobytes = 0] = stderr.trim().split(/\s/).slice(-4).map(Number);
	const { total, totals } = JSON.parse(stdout);
	return { seconds, processorSeconds: user + system, megabytes: kilobytes / 1000, total: total ?? totals.totalCost };
}

async function reportInPi(): Promise<object> {
	const delays = monitorEventLoopDelay({ resolution: 5 });
	const before = process.memoryUsage.rss();
	const shown = new Set<string | undefined>();
	let peak = before;
	const sampler = setInterval(() => {
		peak = Math.max(peak, process.memoryUsage.rss());
		shown.add(pi.footer.get("tool-stats"));
	}, 20);
	delays.enable();
	const ms = await millisecondsOf(() => pi.command(`/tool-stats cost ${DAYS + 1}`));
	delays.disable();
	clearInterval(sampler);
	shown.delete(undefined);
	return {
		seconds: Number((ms / 1000).toFixed(2)),
		"extra MB": Math.round((peak - before) / 1e6),
		"longest stall, ms": Math.round(delays.max / 1e6),
		"steps of progress": shown.size,
		total: /Total: (\S+)/.exec(pi.notices.at(-1)?.text ?? "")?.[1],
	};
}

const ours = [join(PACKAGE, "dist/cli.js"), "cost", `${DAYS + 1}`, "--json"];

/** One session alone: its first report, and the next one after it has grown. */
function reportOnLongSession(requests: number): object {
	const lines = longSession(requests).map((line) => `${line}\n`);
	const file = join(sessions, "long.jsonl");
	rmSync(sessions, { recursive: true, force: true });
	mkdirSync(sessions);
	const rounds = Array.from({ length: ROUNDS }, () => {
		forgetCache();
		writeFileSync(file, lines.slice(0, -APPENDED_LINES).join(""));
		const first = runNode(ours);
		appendFileSync(file, lines.slice(-APPENDED_LINES).join(""));
		return { first, grown: runNode(ours) };
	});
	return {
		requests,
		"first report, processor s": Number(median(rounds.map(({ first }) => first.processorSeconds)).toFixed(2)),
		"peak MB": Math.round(median(rounds.map(({ first }) => first.megabytes))),
		"after growing, processor s": Number(median(rounds.map(({ grown }) => grown.processorSeconds)).toFixed(2)),
	};
}

execSync(`npm install --ignore-scripts --silent ${PEER}`, { cwd: peerFolder.cwd, env: USERS_ENV });
const { files, cost } = writeSessions(sessions);
console.log(`1 GB in ${files} files, which record ${formatDollars(cost)}. Each figure is the median of ${ROUNDS}.`);
const peerProgram = join(peerFolder.cwd, "node_modules/ccusage/src/cli.js");
const peer = [peerProgram, "pi", "daily", "--json", "--offline", "--pi-path", sessions];
const rounds = Array.from({ length: ROUNDS }, () => {
	forgetCache();
	return { "first report": runNode(ours), "repeated report": runNode(ours), [PEER]: runNode(peer) };
});
const rows = (["first report", "repeated report", PEER] as const).map((name) => {
	const middle = (key: keyof Measured) => median(rounds.map((round) => round[name][key]));
	const figures = {
		seconds: Number(middle("seconds").toFixed(2)),
		"processor s": Number(middle("processorSeconds").toFixed(2)),
		"peak MB": Math.round(middle("megabytes")),
	};
	return [name, { ...figures, total: formatDollars(middle("total")) }];
});
console.table(Object.fromEntries(rows));
forgetCache();
console.table({ "first report in pi": await reportInPi(), "repeated in pi": await reportInPi() });
console.table(LONG_SESSION_REQUESTS.map(reportOnLongSession));
