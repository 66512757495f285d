// pi's own command in RPC mode: the built-in extensions are loaded, and commands answer as text.
import { RpcClient } from "@earendil-works/pi-coding-agent";
import { PI_CLI, scriptArguments } from "./cli.ts";
import type { Scratch } from "./scratch.ts";
import type { Turn } from "./script.ts";

export interface Rpc {
	client: RpcClient;
	/** Runs a slash command and returns what it told the user. */
	command(line: string): Promise<string>;
	/** Sends a prompt and waits for the end of the run. */
	run(prompt: string): Promise<void>;
	close(): Promise<void>;
}

/** With turns, pi gets the scripted model. */
export async function openRpc(scratch: Scratch, args: string[], turns?: Turn[]): Promise<Rpc> {
	const all = [...(turns ? scriptArguments(scratch, turns) : []), ...args];
	const client = new RpcClient({ cliPath: PI_CLI, cwd: scratch.cwd, env: scratch.env, args: all });
	const told: string[] = [];
	client.onEvent((event) => {
		const { method, message } = Object(event);
		if (method === "notify") told.push(message);
	});
	await client.start();
	return {
		client,
		async command(line) {
			await client.getState();
			told.length = 0;
			await client.prompt(line);
			return told.join("\n");
		},
		run: async (prompt) => void (await client.promptAndWait(prompt)),
		close: () => client.stop(),
	};
}
