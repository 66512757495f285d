import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

export const REPO_ROOT = resolve(import.meta.dirname, "../../..");

export type Files = Record<string, string | Uint8Array>;

/** A home, an agent folder and a project that pi can do anything to. */
export interface Scratch {
	home: string;
	agentDir: string;
	cwd: string;
	/** The variables that send pi there, and keep it off the network. */
	env: Record<string, string>;
	/** Paths are relative to the project, unless absolute. */
	write(files: Files): void;
	read(path: string): string;
	remove(): void;
}

export function createScratch(files: Files = {}): Scratch {
	const root = realpathSync(mkdtempSync(join(tmpdir(), "pi-lean-")));
	const home = join(root, "home");
	const agentDir = join(root, "agent");
	const cwd = join(root, "project");
	for (const folder of [home, agentDir, cwd]) mkdirSync(folder);
	const scratch: Scratch = {
		home,
		agentDir,
		cwd,
		env: { HOME: home, USERPROFILE: home, PI_CODING_AGENT_DIR: agentDir, PI_OFFLINE: "1" },
		write(written) {
			for (const [path, content] of Object.entries(written)) {
				mkdirSync(dirname(resolve(cwd, path)), { recursive: true });
				writeFileSync(resolve(cwd, path), content);
			}
		},
		read: (path) => readFileSync(resolve(cwd, path), "utf8"),
		remove: () => rmSync(root, { recursive: true, force: true, maxRetries: 3 }),
	};
	scratch.write(files);
	return scratch;
}
