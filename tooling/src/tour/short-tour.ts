// What npm start shows where pi cannot be used: the case for pi-lean, on one screen of 80 by 24.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { getPackageDir, VERSION } from "@earendil-works/pi-coding-agent";
import { countLines, cutText, formatCount } from "@pi-lean/core/text";
import { REPO_ROOT, startPi } from "../harness/index.ts";
import { countTokens } from "../tokens.ts";
import { showBill } from "./bill.ts";
import { runUntilFolded } from "./folding.ts";
import { showOwnSessions } from "./own-sessions.ts";

const OUTLINED = "session-manager.js";
const SAMPLE = { lines: 2, maxChars: 72 };
/** The task takes this many of pi's files, from those of middling length. */
const TASK = { files: 14, minLines: 200, maxLines: 900 };

/** The JavaScript of pi's own core, by file name. */
function readSources(): [name: string, text: string][] {
	const folder = join(getPackageDir(), "dist/core");
	const names = readdirSync(folder).filter((name) => name.endsWith(".js"));
	return names.sort().map((name) => [name, readFileSync(join(folder, name), "utf8")]);
}

/** Prints the first few lines of `text` that match. */
function quoteSample(text: string, wanted: RegExp): void {
	const lines = text.split("\n").filter((line) => wanted.test(line));
	for (const line of lines.slice(0, SAMPLE.lines)) console.log(`   │ ${cutText(line, SAMPLE.maxChars)}`);
}

async function showOutlineAndFold(source: string): Promise<void> {
	using pi = await startPi({ packages: [REPO_ROOT], files: { [OUTLINED]: source }, contextWindow: 200_000 });
	const { text } = await pi.call(["read", { path: OUTLINED }]);
	const [whole, outline] = [source, text].map((each) => formatCount(countTokens(each)));
	console.log(`1. The model gets a long file as an outline: ${outline} tokens instead of ${whole}.`);
	quoteSample(text, /^\d+-\d+ export function/);
	const { record, before, after } = await runUntilFolded(pi, OUTLINED);
	console.log(`2. Old tool calls shrink until needed: ${formatCount(after)} tokens instead of ${formatCount(before)}.`);
	quoteSample(record, /^#\d/);
}

export async function showShortTour(): Promise<void> {
	console.log(`It is the real pi ${VERSION} with a SCRIPTED MODEL. Nothing leaves this machine.\n`);
	const sources = readSources();
	await showOutlineAndFold(Object.fromEntries(sources)[OUTLINED] ?? "");
	const middling = sources.filter(([, text]) => countLines(text) >= TASK.minLines && countLines(text) <= TASK.maxLines);
	await showBill(Object.fromEntries(middling.slice(0, TASK.files)));
	console.log("\nTo install: npm run add all        To see every package: npm run tour");
	await showOwnSessions();
}
