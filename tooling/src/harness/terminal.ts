// A program in a real pseudo-terminal, with an emulator to read the screen from.
import { setTimeout as sleep } from "node:timers/promises";
import { spawn } from "@lydell/node-pty";
import xterm from "@xterm/headless";
import { PI_CLI, scriptArguments } from "./cli.ts";
import { PATIENCE_MS } from "./patience.ts";
import type { Scratch } from "./scratch.ts";
import type { Turn } from "./script.ts";

const POLL_MS = 10;
/** The last three are for Windows, where pi looks for Git Bash under `ProgramFiles`. */
const PASSED_ON = /^(PATH|TZ|SystemRoot|ProgramFiles|TEMP)$/i;
/** The escape sequence in which pi tells a terminal whether it is working. */
const PROGRAM_STATUS_OSC = 7501;

type Expected = string | RegExp;

interface WaitOptions {
	/** Do not wait for the end of pi's run, since the test is holding it up. */
	whileWorking?: boolean;
}

export interface Terminal extends AsyncDisposable {
	type(keys: string): void;
	resize(cols: number, rows: number): void;
	/** The screen, once a whole frame shows `expected` and pi is idle. Rejects with the screen if that never happens. */
	waitFor(expected: Expected, options?: WaitOptions): Promise<string>;
	/** Types, and waits for `expected`. Rejects if the screen shows it already, since that would prove nothing. */
	press(keys: string, expected: Expected, options?: WaitOptions): Promise<string>;
	close(): Promise<void>;
}

interface TerminalOptions {
	/** The script that Node runs; pi's own command when absent. */
	program?: string;
	turns?: Turn[];
	cols?: number;
	rows?: number;
}

const shows = (screen: string, expected: Expected): boolean =>
	typeof expected === "string" ? screen.includes(expected) : expected.test(screen);

function textOf({ buffer: { active } }: xterm.Terminal): string {
	return Array.from({ length: active.length }, (_, row) => active.getLine(row)?.translateToString(true)).join("\n");
}

export function openTerminal(scratch: Scratch, args: string[], options: TerminalOptions = {}): Terminal {
	const { program = PI_CLI, turns, cols = 100, rows = 60 } = options;
	const emulator = new xterm.Terminal({ cols, rows, allowProposedApi: true });
	// Only the listed variables are passed on, so that the tester's API keys give pi no model.
	const passedOn = Object.entries(process.env).filter(([name]) => PASSED_ON.test(name));
	const env = { ...Object.fromEntries(passedOn), PI_PROGRAM_STATUS: "1", ...scratch.env };
	const all = [program, ...(turns ? scriptArguments(scratch, turns) : []), ...args];
	const child = spawn(process.execPath, all, { name: "xterm-256color", cols, rows, cwd: scratch.cwd, env });
	const exited = new Promise<void>((resolve) => child.onExit(() => resolve()));

	let isWorking = false;
	emulator.parser.registerOscHandler(PROGRAM_STATUS_OSC, (status) => {
		isWorking = status.split(":").includes("state=working");
		return true;
	});
	// A frame can arrive in several pieces. pi draws each in synchronized output mode, which says when it is whole.
	let frame = "";
	function keepIfWhole(): void {
		if (!emulator.modes.synchronizedOutputMode) frame = textOf(emulator);
	}
	child.onData((data) => emulator.write(data, keepIfWhole));

	async function waitFor(expected: Expected, { whileWorking }: WaitOptions = {}): Promise<string> {
		for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(POLL_MS)) {
			if ((whileWorking || !isWorking) && shows(frame, expected)) return frame;
		}
		const cause = shows(frame, expected) ? "pi was still working after it showed" : "The terminal never showed";
		throw new Error(`${cause} ${expected}:\n${frame}`);
	}
	async function close(): Promise<void> {
		child.kill();
		await exited;
		emulator.dispose();
	}
	return {
		type: (keys) => child.write(keys),
		resize(columns, lines) {
			emulator.resize(columns, lines);
			child.resize(columns, lines);
		},
		waitFor,
		async press(keys, expected, waitOptions) {
			if (shows(frame, expected))
				throw new Error(`The terminal showed ${expected} before ${JSON.stringify(keys)} was typed:\n${frame}`);
			child.write(keys);
			return waitFor(expected, waitOptions);
		},
		close,
		[Symbol.asyncDispose]: close,
	};
}
