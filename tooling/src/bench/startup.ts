// pnpm bench:startup: what the five packages add to pi's warm start, before any of them is used.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { PI_CLI, scriptArguments } from "../harness/cli.ts";
import { createScratch, REPO_ROOT, type Scratch } from "../harness/index.ts";
import { median } from "./timing.ts";

const [WARM_UPS, ROUNDS] = [3, 31];
const MB = 1024 * 1024;
/** Node reports its own memory, which works on every system. */
const REPORTER = `process.on("message", () => process.send(process.memoryUsage.rss())); process.channel.unref();`;

/** From the start of the process to its first answer over RPC, which comes after every `session_start`. */
async function start(scratch: Scratch) {
	const args = [`--import=data:text/javascript,${REPORTER}`, PI_CLI, ...scriptArguments(scratch, []), "--mode", "rpc"];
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

const [plain, ours] = [createScratch(), createScratch()];
try {
	ours.write({ [join(ours.agentDir, "settings.json")]: JSON.stringify({ packages: [REPO_ROOT] }) });
	const rounds = [];
	for (let round = 0; round < WARM_UPS + ROUNDS; round++)
		rounds.push({ plain: await start(plain), ours: await start(ours) });
	const warm = rounds.slice(WARM_UPS);
	if (!warm.every((round) => round.ours.hasPackages))
		throw new Error("The packages did not load. Run pnpm build first.");
	const row = (key: "ms" | "mb") => {
		const base = median(warm.map((round) => round.plain[key]));
		const added = median(warm.map((round) => round.ours[key] - round.plain[key]));
		return {
			"plain pi": Math.round(base),
			"all five": Math.round(median(warm.map((round) => round.ours[key]))),
			"added, median of pairs": `${added.toFixed(1)} (${((100 * added) / base).toFixed(1)}%)`,
		};
	};
	console.table({ "start-up, ms": row("ms"), "resident memory, MB": row("mb") });
} finally {
	plain.remove();
	ours.remove();
}
