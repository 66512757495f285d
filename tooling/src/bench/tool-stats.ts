// pnpm bench:tool-stats: the cost of recording a use, and of a report over a million records, in the real pi.
import { appendFileSync, createReadStream, statSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { type Pi, REPO_ROOT, startPi } from "../harness/index.ts";
import { skill } from "../harness/resources.ts";
import { millisecondsOf } from "./timing.ts";

const USES = 10_000;
const RECORDS = 1_000_000;
const PER_CONVERSATION = 200;
const TOOLS = 60;
const SKILLS = 40;
const DAYS = 365;

const names = (prefix: string, count: number) => Array.from({ length: count }, (_, n) => `${prefix}${n}`);
const agentFiles = Object.fromEntries(names("s", SKILLS).map((name) => [`skills/${name}/SKILL.md`, skill(name)]));
const start = (packages: string[]) => startPi({ packages, agentFiles, files: { "a.ts": "" } });

/** The milliseconds that the events of one `read` take. A `read` costs most to record, since it may load a skill. */
async function perUse({ session }: Pi): Promise<number> {
	const result = { content: [{ type: "text", text: "a line of the file\n".repeat(500) }] };
	const outcome = { result, isError: false, durationMs: 2 };
	const taken = await millisecondsOf(async () => {
		for (let n = 0; n < USES; n++) {
			const call = { toolCallId: `call${n}`, toolName: "read" };
			await session.extensionRunner.emit({ type: "tool_execution_start", ...call, args: { path: "a.ts" } });
			await session.extensionRunner.emit({ type: "tool_execution_end", ...call, ...outcome });
		}
	});
	return taken / USES;
}

function writeLog(path: string): void {
	const offered = { tool: names("tool", TOOLS), skill: names("s", SKILLS) };
	for (let first = 0; first < RECORDS; first += PER_CONVERSATION) {
		const session = crypto.randomUUID();
		const records = Array.from({ length: PER_CONVERSATION }, (_, index) => {
			const n = first + index;
			const ts = new Date(Date.now() - DAYS * 86_400_000 * (1 - n / RECORDS)).toISOString();
			if (index === 0) return { ts, kind: "offer", name: "conversation", offered, session };
			const tool = { kind: "tool", name: `tool${n % TOOLS}`, ext: `ext${n % 6}` };
			return { ts, ...tool, outcome: "ok", ms: n % 900, tokens: n % 5000, id: `${n}`.padStart(16, "x"), session };
		});
		appendFileSync(path, records.map((record) => `${JSON.stringify(record)}\n`).join(""));
	}
}

async function withPeak(work: () => Promise<unknown>): Promise<{ ms: number; "extra MB": number }> {
	const before = process.memoryUsage.rss();
	let peak = before;
	const sample = () => {
		peak = Math.max(peak, process.memoryUsage.rss());
	};
	const sampler = setInterval(sample, 5);
	const ms = await millisecondsOf(work);
	clearInterval(sampler);
	sample();
	return { ms: Math.round(ms), "extra MB": Math.round((peak - before) / 1e6) };
}

const PACKAGE = join(REPO_ROOT, "packages/tool-stats");
const pi = await start([PACKAGE]);
const log = join(pi.agentDir, "tool-stats.jsonl");
writeLog(log);
async function report(): Promise<void> {
	const [told] = await pi.command(`/tool-stats ${DAYS + 1}`);
	if (!told?.text.includes("995,000 uses")) throw new Error(`Not the expected report: ${told?.text.slice(0, 200)}`);
}
console.log(`A log of ${RECORDS} records, ${Math.round(statSync(log).size / 1e6)} MB:`);
console.table({
	"first report": await withPeak(report),
	"repeated report": await withPeak(report),
	"baseline: readline and JSON.parse alone": await withPeak(async () => {
		for await (const line of createInterface({ input: createReadStream(log) })) JSON.parse(line);
	}),
});
const recorded = await perUse(pi);
pi.close();
const plain = await start([]);
console.log(`Each use: ${recorded.toFixed(3)} ms, and ${(await perUse(plain)).toFixed(3)} ms without the package.`);
plain.close();
