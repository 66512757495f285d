import { randomInt } from "node:crypto";
import { mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";

export const REPO_ROOT = resolve(import.meta.dirname, "../../..");

export type Files = Record<string, string | Uint8Array>;

/** A home, an agent folder and a project that pi can do anything to. Declared with `using`, it is removed afterwards. */
export interface Scratch extends Disposable {
	/** The folder that holds the other three. */
	root: string;
	home: string;
	agentDir: string;
	cwd: string;
	/** The variables that point pi at these folders, and keep it off the network. */
	env: Record<string, string>;
	/** Paths are relative to the project, unless absolute. */
	write(files: Files): void;
	read(path: string): string;
	remove(): void;
}

function removeFolder(folder: string): void {
	try {
		rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
	} catch (error) {
		// Windows keeps a file that is open, as an index is while its worker goes on in the background.
		if (process.platform !== "win32") throw error;
	}
}

export function createScratch(files: Files = {}, folderPrefix = "pi-lean"): Scratch {
	// The native call also spells out the short names, such as RUNNER~1, that Windows gives its temporary folder.
	// The path is in pi's prompt, so its random part is digits: letters vary in tokens, and can spell what a test seeks.
	const root = join(realpathSync.native(tmpdir()), `${folderPrefix}-${randomInt(1e11, 1e12)}`);
	const home = join(root, "home");
	const agentDir = join(root, "agent");
	const cwd = join(root, "project");
	for (const folder of [root, home, agentDir, cwd]) mkdirSync(folder, { mode: 0o700 });
	const scratch: Scratch = {
		root,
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
		remove: () => removeFolder(root),
		[Symbol.dispose]: () => removeFolder(root),
	};
	scratch.write(files);
	return scratch;
}
