import { mkdirSync, rmdirSync, symlinkSync } from "node:fs";
import { join, resolve } from "node:path";
import { REPO_ROOT, startPi } from "../../harness/index.ts";

/** The real pi with the built pi-smart-reader, working in `folder`. With `kept`, its index outlives the process there. */
export const startIn = (folder: string, kept?: string) =>
	startPi({
		packages: [join(REPO_ROOT, "packages/smart-reader")],
		prepare({ cwd, agentDir }) {
			rmdirSync(cwd);
			symlinkSync(resolve(folder), cwd, "junction");
			if (!kept) return;
			mkdirSync(kept, { recursive: true });
			symlinkSync(kept, join(agentDir, "pi-smart-reader"), "junction");
		},
	});
