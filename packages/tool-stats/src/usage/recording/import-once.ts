// The first report imports pi's session files by itself, so that there is advice on the first day.
import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { getAgentDir } from "@earendil-works/pi-coding-agent";
import type { Host } from "@pi-lean/core/inventory";
import { messageOf } from "@pi-lean/core/text";
import { dataPath } from "../../agent-files.ts";
import type { ShowProgress } from "../../screen/progress.ts";
import { importSessions } from "./import-sessions.ts";

/** The imports under way, by the path of their `marker` file. xray and a report can ask for usage at the same time. */
const running = new Map<string, Promise<string | undefined>>();

/** Returns the problem if the import failed. The next report then tries again. */
export function importOnce({ pi, ctx, watch }: Host, show: ShowProgress): Promise<string | undefined> {
	// Marks the import as done. It is a file of its own, so that a log that the user has deleted is not filled again.
	const marker = dataPath(getAgentDir(), "imported");
	async function run(): Promise<undefined> {
		if (existsSync(marker)) return;
		// What has happened since this extension was loaded is in the log already.
		await importSessions(pi, ctx, show, watch.loadedAt);
		await mkdir(dirname(marker), { recursive: true });
		await writeFile(marker, "");
	}
	const outcome =
		running.get(marker) ??
		run()
			.catch((error: unknown) => `Past sessions may not be counted yet: ${messageOf(error)}`)
			.finally(() => running.delete(marker));
	running.set(marker, outcome);
	return outcome;
}
