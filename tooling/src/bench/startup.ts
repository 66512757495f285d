// pnpm bench:startup: what the five packages add to pi's warm start, before any of them is used.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { PI_CLI } from "../harness/cli.ts";
import { createScratch, REPO_ROOT, type Scratch } from "../harness/index.ts";
import { median } from "./timing.ts";

const WARM_UPS = 3;
const ROUNDS = 101;
const MB = 1024 * 1024;
/** Node reports its own memory, which works on every system. */
const REPORTER = `process.on("message", () => process.send(process.memoryUsage.rss())); process.channel.unref();`;

interface Result {
	ms: number;
	mb: number;
	hasPackages: boolean;
}

/** From the start of the process to its first answer over RPC, which comes after every `session_start`. */
async function start(scratch: Scratch): Promise<Result> {
	const args = [`--import=data:text/javascript,${REPORTER}`, PI_CLI, "--model", "unused/model", "--mode", "rpc"];
	const started = performance.now();
	const pi = spawn(process.execPath, args, {
		cwd: scratch.cwd,
		env: { ...process.env, ...scratch.env },
		stdio: ["pipe", "pipe", "inherit", "ipc"],
	});
	if (!pi.stdin || !pi.stdout) throw new Error("pi did not start");
	pi.stdin.write('{"type": "get_commands"}\n');
	let commands: { name: string }[] = [];
	for await (const line of createInterface(pi.stdout)) {
		const { type, data } = JSON.parse(line);
		if (type !== "response") continue;
		commands = data.commands;
		break;
	}
	const ms = performance.now() - started;
	pi.send("memory");
	const [bytes] = await once(pi, "message");
	pi.stdin.end();
	await once(pi, "exit");
	return { ms, mb: bytes / MB, hasPackages: commands.some(({ name }) => name === "xray") };
}

/** The model is never asked. It comes from a file, since the scripted one is an extension and plain pi has none. */
function prepare(settings: object): Scratch {
	const scratch = createScratch();
	const unused = {
		baseUrl: "http://127.0.0.1",
		api: "openai-completions",
		apiKey: "unused",
		models: [{ id: "model", reasoning: true }],
	};
	scratch.write({
		[join(scratch.agentDir, "models.json")]: JSON.stringify({ providers: { unused } }),
		[join(scratch.agentDir, "settings.json")]: JSON.stringify(settings),
		[join(scratch.agentDir, "empty.ts")]: "export default function () {}\n",
	});
	return scratch;
}

const setUps = {
	"plain pi": prepare({}),
	"one empty extension": prepare({ extensions: ["empty.ts"] }),
	"all five": prepare({ packages: [REPO_ROOT] }),
};
try {
	const runs = Object.entries(setUps).map(([name, scratch]) => ({ name, scratch, results: [] as Result[] }));
	for (let round = -WARM_UPS; round < ROUNDS; round++) {
		for (const { scratch, results } of runs) {
			const result = await start(scratch);
			if (round >= 0) results.push(result);
		}
	}
	const [plain = [], , ours = []] = runs.map(({ results }) => results);
	if (!ours.every(({ hasPackages }) => hasPackages))
		throw new Error("The packages did not load. Run pnpm build first.");
	const rows = runs.map(({ name, results }) => {
		const middle = (key: "ms" | "mb") => median(results.map((result) => result[key]));
		// Against the plain start of the same round, as the machine's speed drifts.
		const added = (key: "ms" | "mb") =>
			median(results.map((result, round) => result[key] - (plain[round]?.[key] ?? 0)));
		const share = (100 * added("ms")) / median(plain.map(({ ms }) => ms));
		return [
			name,
			{
				ms: Math.round(middle("ms")),
				added: `${share.toFixed(1)}%`,
				MB: Math.round(middle("mb")),
				"added MB": Number(added("mb").toFixed(1)),
			},
		];
	});
	console.table(Object.fromEntries(rows));
} finally {
	for (const scratch of Object.values(setUps)) scratch.remove();
}
