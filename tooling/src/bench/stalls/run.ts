// pnpm bench:stalls [--root DIR] [--only PATTERN] [--idle] [--calls]: how long bad inputs hold up pi's event loop.
// DIR is another built checkout to measure, such as a release. --idle waits to see how much memory comes back.
import { spawnSync } from "node:child_process";
import { loadavg } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { resolveTyped, typedArguments } from "../../command-line.ts";
import { createScratch, REPO_ROOT } from "../../harness/scratch.ts";
import { INPUTS } from "./inputs.ts";
import type { Measured } from "./measure.ts";

const GIVE_UP_SECONDS = 90;

const { values } = parseArgs({
	args: typedArguments(),
	options: {
		root: { type: "string", default: REPO_ROOT },
		only: { type: "string", default: "" },
		idle: { type: "boolean" },
		calls: { type: "boolean" },
	},
});

/** Undefined if pi hangs. */
function measure(title: string): Measured | undefined {
	const root = resolveTyped(values.root);
	const args = ["--expose-gc", join(import.meta.dirname, "measure.ts"), root, title, values.idle ? "idle" : ""];
	// A process that is killed cannot clean up, so its scratch folders go into one of ours.
	using scratch = createScratch();
	const { stdout, stderr, status, error } = spawnSync(process.execPath, args, {
		encoding: "utf8",
		env: { ...process.env, TMPDIR: scratch.cwd },
		timeout: GIVE_UP_SECONDS * 1000,
		killSignal: "SIGKILL",
	});
	if (error) return undefined;
	if (status !== 0) throw new Error(`${title}: ${stderr}`);
	return JSON.parse(stdout);
}

const most = (numbers: number[]): number => Math.round(Math.max(0, ...numbers));

function rowOf({ calls, megabytes: { before, peak, afterIdle } }: Measured) {
	const [worst] = calls.toSorted((a, b) => b.blockedCpuMs - a.blockedCpuMs);
	const refusals = calls.filter(({ isRefused }) => isRefused);
	return {
		"blocked, CPU ms": most(calls.map(({ blockedCpuMs }) => blockedCpuMs)),
		in: worst?.name,
		"blocked, ms": most(calls.map(({ blockedMs }) => blockedMs)),
		"slowest refusal, ms": most(refusals.map(({ ms }) => ms)),
		"slowest call, ms": most(calls.map(({ ms }) => ms)),
		MB: [before, peak, afterIdle].flatMap((size) => (size ? Math.round(size) : [])).join(" → "),
		load: Number(loadavg()[0]?.toFixed(1)),
	};
}

const rows = Object.keys(INPUTS)
	.filter((title) => new RegExp(values.only).test(title))
	.map((title) => {
		const measured = measure(title);
		for (const { name, blockedCpuMs, ms, isRefused } of (values.calls && measured?.calls) || [])
			console.log(
				`${title} · ${name}: blocked ${most([blockedCpuMs])} of ${most([ms])} ms${isRefused ? ", refused" : ""}`,
			);
		return [title, measured ? rowOf(measured) : { in: `no end in ${GIVE_UP_SECONDS} s` }];
	});
console.table(Object.fromEntries(rows));
