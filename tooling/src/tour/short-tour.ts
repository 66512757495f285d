// What npm start shows where pi cannot be used: the case for pi-lean, in a minute.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { getPackageDir, VERSION } from "@earendil-works/pi-coding-agent";
import { findSessionFiles, sessionFolders } from "@pi-lean/core/recordings";
import { countLines, plural } from "@pi-lean/core/text";
import { REPO_ROOT, startPi } from "../harness/index.ts";
import { countTokens } from "../tokens.ts";
import { showBill } from "./bill.ts";
import { showFolding } from "./folding.ts";
import { heading, showCall, showSaving } from "./show.ts";

const OUTLINED = "session-manager.js";
const QUERY = "retry after a failed request";
/** The task takes this many of pi's files, from those of middling length. */
const TASK = { files: 14, minLines: 200, maxLines: 900 };

/** The JavaScript of pi's own core, by file name. */
function readSources(): [name: string, text: string][] {
	const folder = join(getPackageDir(), "dist/core");
	const names = readdirSync(folder).filter((name) => name.endsWith(".js"));
	return names.sort().map((name) => [name, readFileSync(join(folder, name), "utf8")]);
}

async function showReading(files: Record<string, string>): Promise<void> {
	const pi = await startPi({ packages: [REPO_ROOT], files, contextWindow: 200_000 });
	try {
		heading("An outline in place of a file");
		const outline = await showCall(pi, "A whole read of a long code file becomes its outline.", [
			"read",
			{ path: OUTLINED },
		]);
		showSaving("the whole file", countTokens(pi.read(OUTLINED)), outline.text);
		heading("A map in place of a search");
		const options = { mode: "map", query: QUERY, wait: true };
		await showCall(pi, "Plain words find the files and symbols that matter.", ["smart_read", { path: ".", options }]);
		await showFolding(pi, OUTLINED);
	} finally {
		pi.close();
	}
}

async function showWhatNext(): Promise<void> {
	heading("What next");
	const { files } = await findSessionFiles(sessionFolders().folders, "");
	if (files.length > 0) {
		console.log(`You have ${plural(files.length, "pi session")}. To see what they would have cost with folding:`);
		console.log("  node packages/smart-reader/dist/cli.js what-if");
	}
	console.log(
		"To see pi-smart-reader, pi-bulk-read, pi-xray, pi-tool-stats and pi-auto-thinking one by one:\n  npm run tour",
	);
	console.log("To put one of them, or all, in your own pi:\n  npm run add smart-reader");
}

export async function showShortTour(): Promise<void> {
	console.log(`This is the real pi ${VERSION} on a scratch copy of its own source, with a SCRIPTED MODEL.`);
	console.log(
		"No AI takes part and nothing leaves this machine. The calls are scripted; the results are computed now.",
	);
	const sources = readSources();
	await showReading(Object.fromEntries(sources));
	const middling = sources.filter(([, text]) => countLines(text) >= TASK.minLines && countLines(text) <= TASK.maxLines);
	await showBill(Object.fromEntries(middling.slice(0, TASK.files)));
	await showWhatNext();
}
