// pnpm bench:replay SESSION.jsonl...: recorded conversations, with and without pi-smart-reader.
import { basename, join, resolve } from "node:path";
import type { Message } from "@earendil-works/pi-ai";
import { messageOf, printable } from "@pi-lean/core/text";
import { REPO_ROOT } from "../harness/index.ts";
import { everyFunction } from "../replay/every-function.ts";
import { readRecording } from "../replay/recording.ts";
import { replay } from "../replay/replay.ts";

const packages = [join(REPO_ROOT, "packages/smart-reader/src/extension.ts")];
const SET_UPS = {
	"plain pi": {},
	"pi-smart-reader": { packages },
	"with foldEarly off": { packages, agentFiles: { "pi-smart-reader/config.json": '{"foldEarly": false}' } },
};

async function compare(title: string, recording: Message[]): Promise<void> {
	const rows: Record<string, object> = {};
	let plain: number | undefined;
	for (const [name, options] of Object.entries(SET_UPS)) {
		const { cost, requests, peak, recoveries } = await replay(recording, options);
		plain ??= cost;
		rows[name] = {
			requests,
			cost: Math.round(cost),
			"of plain": Number((cost / plain).toFixed(3)),
			"peak context": peak,
			recoveries,
			"per 100 requests": Number(((100 * recoveries) / requests).toFixed(1)),
		};
	}
	console.log(`\n${printable(title)}`);
	console.table(rows);
}

const files = process.argv.slice(2).filter((argument) => argument !== "--");
if (files.length === 0) console.log("Name pi session files to replay them: pnpm bench:replay SESSION.jsonl...");
for (const file of files) {
	try {
		const { messages, repliesInFile } = readRecording(resolve(process.env.INIT_CWD ?? ".", file));
		const replies = messages.filter(({ role }) => role === "assistant").length;
		const rest = replies < repliesInFile ? " (the rest follow a compaction, or are on other branches)" : "";
		await compare(`${basename(file)}: ${replies} of ${repliesInFile} replies${rest}`, messages);
	} catch (error) {
		console.error(printable(`${file}: ${messageOf(error)}`));
		process.exitCode = 1;
	}
}
await compare(
	"Made up, to show a loss: a short conversation that edits every function of a 320-line file",
	everyFunction(),
);
console.log(`Cost is in input tokens at the list price. A replay cannot show how a live model would react, undercounts
reads made only to understand code, and does not see reasoning that a provider drops after an edit.`);
