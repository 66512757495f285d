// One input in one pi process. run.ts starts this file, since a process that hangs cannot report on itself.
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { type Call, type Pi, startPi } from "../../harness/index.ts";
import { INPUTS } from "./inputs.ts";

const TICK_MS = 5;
/** A little longer than an idle worker is kept. */
const IDLE_MS = 35_000;
const REFUSAL = /no outline|is over [\d,]+ (MB|lines)|are not listed/;

export interface Measured {
	calls: { name: string; ms: number; isRefused: boolean; blockedMs: number; blockedCpuMs: number }[];
	megabytes: { before: number; peak: number; afterIdle?: number };
}

function callsFor(path: string, isAlone: boolean): Record<string, Call> {
	const paths = [isAlone ? path : "**/*.js"];
	const absent = Array.from({ length: 100 }, (_, n) => `absent${n}`);
	return {
		read: ["read", { path }],
		skeleton: ["smart_read", { path, mode: "skeleton" }],
		symbol: ["smart_read", { path, mode: "symbol", symbol: "target" }],
		"missing symbols": ["smart_read", { path, mode: "symbol", symbol: absent }],
		map: ["smart_read", { path: ".", mode: "map", query: "target" }],
		impact: ["smart_read", { path, mode: "impact", symbol: "target" }],
		bulk_read: ["bulk_read", { paths }],
		"bulk_read outline": ["bulk_read", { paths, mode: "outline" }],
		"bulk_read #name": ["bulk_read", { paths: [`${path}#target`, `${path}#absent`] }],
	};
}

function threadCpuMs(): number {
	const { user, system } = process.threadCpuUsage();
	return (user + system) / 1000;
}

/** The longest gap between two ticks of a timer: by the clock, and by this thread's CPU time, which load hardly changes. */
async function watchCall(pi: Pi, name: string, call: Call): Promise<Measured["calls"][number]> {
	const started = performance.now();
	let lastTick = started;
	let lastCpu = threadCpuMs();
	let blockedMs = 0;
	let blockedCpuMs = 0;
	function tick(): void {
		const now = performance.now();
		const cpu = threadCpuMs();
		blockedMs = Math.max(blockedMs, now - lastTick);
		blockedCpuMs = Math.max(blockedCpuMs, cpu - lastCpu);
		lastTick = now;
		lastCpu = cpu;
	}
	const timer = setInterval(tick, TICK_MS);
	const { text } = await pi.call(call);
	clearInterval(timer);
	tick();
	return { name, ms: lastTick - started, isRefused: REFUSAL.test(text), blockedMs, blockedCpuMs };
}

async function residentMegabytes(): Promise<number> {
	globalThis.gc?.();
	// V8 returns freed pages from other threads.
	await setTimeout(200);
	return process.memoryUsage.rss() / 1024 ** 2;
}

const [root = "", title = "", waitsForIdle] = process.argv.slice(2);
const files = INPUTS[title]?.() ?? {};
const [path = "", ...others] = Object.keys(files);
const packages = ["smart-reader", "bulk-read"].map((name) => join(root, "packages", name));
using pi = await startPi({ packages, files });
await pi.run("Hello.", ["Hello."]);
const before = await residentMegabytes();
const calls: Measured["calls"] = [];
for (const [name, call] of Object.entries(callsFor(path, others.length === 0)))
	calls.push(await watchCall(pi, name, call));
const peak = process.resourceUsage().maxRSS / 1024;
const afterIdle = waitsForIdle ? await setTimeout(IDLE_MS).then(residentMegabytes) : undefined;
console.log(JSON.stringify({ calls, megabytes: { before, peak, afterIdle } } satisfies Measured));
