// pi's own command in RPC mode: the built-in extensions are loaded, and commands answer as text.
// pi's RpcClient is not used, since it allows a fixed 30 s for an answer, start-up included, and 1 s for pi to exit.
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import type {
	JsonAgentSessionEvent,
	RpcCommand,
	RpcExtensionUIRequest,
	RpcResponse,
} from "@earendil-works/pi-coding-agent";
import { PI_CLI, scriptArguments } from "./cli.ts";
import type { Scratch } from "./scratch.ts";
import type { Turn } from "./script.ts";

export interface Rpc {
	/** Sends one of pi's RPC commands and returns its answer. Rejects if pi refuses it, or exits. */
	send(command: RpcCommand): Promise<RpcResponse>;
	/** Runs a slash command and returns what it told the user. */
	command(line: string): Promise<string>;
	/** Sends a prompt and waits for the end of the run. */
	run(prompt: string): Promise<void>;
	/** Waits until pi's MCP servers have connected or failed. A first prompt would give them only 10 s. */
	waitForMcpServers(): Promise<void>;
	/** Calls `listener` after each reply of the model and its tool results. */
	onTurnEnd(listener: () => void): void;
	close(): Promise<void>;
}

const DIALOGS = ["select", "confirm", "input", "editor"];

/** With turns, pi gets the scripted model. Nothing here has a time limit but the test's own. */
export async function openRpc(scratch: Scratch, args: string[], turns?: Turn[]): Promise<Rpc> {
	const all = [PI_CLI, "--mode", "rpc", ...(turns ? scriptArguments(scratch, turns) : []), ...args];
	const env = { ...process.env, ...scratch.env };
	const child = spawn(process.execPath, all, { cwd: scratch.cwd, env, stdio: ["pipe", "pipe", "inherit"] });
	const exited = once(child, "exit");
	// A write fails only when pi has gone, which `next` reports.
	child.stdin.on("error", () => {});

	const arrivals = new EventEmitter();
	const told: string[] = [];
	function receive(line: string): void {
		const message: RpcResponse | RpcExtensionUIRequest | JsonAgentSessionEvent = JSON.parse(line);
		if (message.type === "response") arrivals.emit(`response ${message.id}`, message);
		if (message.type === "agent_settled") arrivals.emit("settled");
		if (message.type === "turn_end") arrivals.emit("turn end");
		if (message.type !== "extension_ui_request") return;
		if (message.method === "notify") told.push(message.message);
		// No user is there to answer, and pi would wait for ever.
		if (DIALOGS.includes(message.method))
			child.stdin.write(`${JSON.stringify({ type: "extension_ui_response", id: message.id, cancelled: true })}\n`);
	}
	// Not readline, which also ends a line at Unicode separators that JSON leaves as they are.
	let unfinished = "";
	child.stdout.setEncoding("utf8").on("data", (text: string) => {
		const lines = (unfinished + text).split("\n");
		unfinished = lines.pop() ?? "";
		for (const line of lines) receive(line);
	});

	async function failOnExit(awaited: string): Promise<never> {
		const [code, signal] = await exited;
		throw new Error(`pi exited with ${signal ?? code} while the test waited for "${awaited}"`);
	}
	const next = (name: string) => Promise.race([once(arrivals, name), failOnExit(name)]);
	let sent = 0;
	async function send(command: RpcCommand): Promise<RpcResponse> {
		const id = `${++sent}`;
		child.stdin.write(`${JSON.stringify({ ...command, id })}\n`);
		const response: RpcResponse = (await next(`response ${id}`))[0];
		if (!response.success) throw new Error(`pi refused ${command.type}: ${response.error}`);
		return response;
	}
	return {
		send,
		async command(line) {
			// Once pi has answered this, the notices of its start-up and of earlier commands have all arrived.
			await send({ type: "get_state" });
			told.length = 0;
			await send({ type: "prompt", message: line });
			return told.join("\n");
		},
		async run(prompt) {
			await Promise.all([next("settled"), send({ type: "prompt", message: prompt })]);
		},
		async waitForMcpServers() {
			await send({ type: "prompt", message: "/mcp" });
		},
		onTurnEnd: (listener) => void arrivals.on("turn end", listener),
		async close() {
			child.kill();
			await exited;
		},
	};
}
