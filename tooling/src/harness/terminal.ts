// A program in a real pseudo-terminal, with an emulator to read the screen from.
import { setTimeout as sleep } from "node:timers/promises";
import { spawn } from "@lydell/node-pty";
import xterm from "@xterm/headless";
import { PI_CLI, scriptArguments } from "./cli.ts";
import type { Scratch } from "./scratch.ts";
import type { Turn } from "./script.ts";

const PATIENCE_MS = 40_000;
const POLL_MS = 10;

export interface Terminal {
	type(keys: string): void;
	resize(cols: number, rows: number): void;
	/** The screen, once it shows this. Rejects with the screen if it never does. */
	waitFor(expected: string | RegExp): Promise<string>;
	close(): Promise<void>;
}

interface TerminalOptions {
	/** The script that Node runs; pi's own command when absent. */
	program?: string;
	turns?: Turn[];
	cols?: number;
	rows?: number;
}

export function openTerminal(scratch: Scratch, args: string[], options: TerminalOptions = {}): Terminal {
	const { program = PI_CLI, turns, cols = 100, rows = 60 } = options;
	const emulator = new xterm.Terminal({ cols, rows, allowProposedApi: true });
	// Only what is listed, so that the keys of whoever runs the tests give pi no model.
	const { PATH, SystemRoot = "", TZ } = process.env;
	const env = { PATH, SystemRoot, ...(TZ && { TZ }), ...scratch.env };
	const all = [program, ...(turns ? scriptArguments(scratch, turns) : []), ...args];
	const child = spawn(process.execPath, all, { name: "xterm-256color", cols, rows, cwd: scratch.cwd, env });
	const exited = new Promise<void>((resolve) => child.onExit(() => resolve()));
	child.onData((data) => emulator.write(data));
	const screen = () => {
		const { active } = emulator.buffer;
		return Array.from({ length: active.length }, (_, row) => active.getLine(row)?.translateToString(true)).join("\n");
	};
	return {
		type: (keys) => child.write(keys),
		resize(columns, lines) {
			emulator.resize(columns, lines);
			child.resize(columns, lines);
		},
		async waitFor(expected) {
			for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(POLL_MS)) {
				const shown = screen();
				if (typeof expected === "string" ? shown.includes(expected) : expected.test(shown)) return shown;
			}
			throw new Error(`The terminal never showed ${expected}:\n${screen()}`);
		},
		async close() {
			child.kill();
			await exited;
			emulator.dispose();
		},
	};
}
