// A gigabyte of made-up session files, with real source code as their text.
import { globSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fauxToolCall, type ToolCall } from "@earendil-works/pi-ai";
import { DAY_MS } from "@pi-lean/core/text";
import { REPO_ROOT } from "../../harness/index.ts";
import { paidReply, usageOf } from "../../harness/payments.ts";
import { resultFor } from "../../harness/script.ts";

export const DAYS = 28;
const BYTES = 1e9;
/** The lengths of results, used in rotation. Half of all real results are short, and a few are long. */
const RESULT_CHARS = [40, 150, 90, 600, 180, 2500, 60, 1200, 9000, 120, 4000, 20_000, 300];
const REPLY_COUNTS = [12, 40, 90, 25, 300, 60, 900];
/** Every second session folds, after this many replies each time, which gives the report more to explain. */
const FOLD_EVERY = 30;
const FORK_EVERY = 20;
const ENTRY_MS = 3001;

const source = globSync(join(REPO_ROOT, "{shared,packages/*}/src/**/*.ts"))
	.sort()
	.map((file) => readFileSync(file, "utf8"))
	.join("");
let taken = 0;
function code(chars: number): string {
	taken = (taken + chars) % (source.length - chars);
	return source.slice(taken, taken + chars);
}

function callFor(reply: number): ToolCall {
	const path = `src/file${reply % 40}.ts`;
	if (reply % 3 === 0) return fauxToolCall("read", { path });
	if (reply % 3 === 1) return fauxToolCall("bash", { command: `rg name${reply} src` });
	return fauxToolCall("edit", { path, edits: [{ oldText: code(400), newText: code(600) }] });
}

const headerLine = (id: string, startedAt: number, cwd: string): string =>
	JSON.stringify({ type: "session", version: 3, id, timestamp: new Date(startedAt).toISOString(), cwd });

/**
 * A session's lines after the header, and what its replies cost in dollars. With `moves`, each prompt goes back one turn
 * in the tree, as after /tree.
 */
function conversation(number: number, startedAt: number, replies: number, moves = false) {
	const lines: string[] = [];
	let time = startedAt;
	let cost = 0;
	let cached = 0;
	let size = 3000;
	const idOf = (line: number) => (number * 4096 + line).toString(16).padStart(8, "0");
	function add(entry: object, skipped = 0): void {
		time += ENTRY_MS;
		const place = { id: idOf(lines.length), parentId: lines.length > 0 ? idOf(lines.length - 1 - skipped) : null };
		lines.push(JSON.stringify({ ...entry, ...place, timestamp: new Date(time).toISOString() }));
	}
	const say = (message: object, skipped = 0) =>
		add({ type: "message", message: { ...message, timestamp: time } }, skipped);
	const folds = number % 2 === 0;
	const toolsAdded = ["read", "bash", "edit", ...(folds ? ["smart_recall"] : [])].map((name) => ({ name }));
	say({ role: "system", content: "", sections: { rules: code(6000) }, toolsAdded });
	for (let reply = 1; reply <= replies; reply++) {
		const hasJustFolded = folds && reply % FOLD_EVERY === 1;
		const skipped = moves && reply > 1 && !hasJustFolded ? 2 : 0;
		if (reply % 10 === 1) say({ role: "user", content: [{ type: "text", text: code(200) }] }, skipped);
		const call = callFor(reply);
		const usage = usageOf({ cacheRead: cached, cacheWrite: size - cached, output: 200 + (number % 97) });
		say(paidReply(usage, { content: [{ type: "text", text: code(120) }, call], stopReason: "toolUse" }));
		const text = code(RESULT_CHARS[reply % RESULT_CHARS.length] ?? 0);
		say(resultFor(call, text));
		cost += usage.cost.total;
		cached = size;
		size += usage.output + Math.round(text.length / 4);
		if (!folds || reply % FOLD_EVERY > 0) continue;
		const through = { entryId: idOf(lines.length - 14), number: reply - 6 };
		const entries = Array.from({ length: FOLD_EVERY }, (_, call) => ({ call, text: code(150) }));
		const block = { through, entries, opening: "", heading: "", closing: "", tokens: 20_000, resent: 9000 };
		add({ type: "custom", customType: "pi-smart-reader/fold", data: { version: 2, type: "fold", ...block } });
		cached = 3000;
		size = 12_000 + 40 * (reply % 1000);
	}
	return { lines, cost };
}

/** The lines of one session that folds, moves in its tree and ends about now. The first line is its header. */
export function longSession(replies: number): string[] {
	const startedAt = Date.now() - 2.2 * replies * ENTRY_MS;
	return [headerLine("long", startedAt, "/code"), ...conversation(0, startedAt, replies, true).lines];
}

/** Returns how many files it wrote, and the dollars in them with copies counted once. */
export function writeSessions(folder: string): { files: number; cost: number } {
	const written = { files: 0, cost: 0 };
	let bytes = 0;
	function write(startedAt: number, lines: string[]): void {
		const id = crypto.randomUUID();
		const timestamp = new Date(startedAt).toISOString();
		const project = `project${written.files++ % 12}`;
		const text = `${[headerLine(id, startedAt, `/code/${project}`), ...lines].join("\n")}\n`;
		mkdirSync(join(folder, project), { recursive: true });
		writeFileSync(join(folder, project, `${timestamp.replace(/[:.]/g, "-")}_${id}.jsonl`), text);
		bytes += Buffer.byteLength(text);
	}
	const firstDay = Date.now() - DAYS * DAY_MS;
	for (let number = 0; bytes < BYTES; number++) {
		const startedAt = Math.round(firstDay + ((DAYS - 1) * DAY_MS * bytes) / BYTES);
		const { lines, cost } = conversation(number, startedAt, REPLY_COUNTS[number % REPLY_COUNTS.length] ?? 0);
		write(startedAt, lines);
		if (number % FORK_EVERY === 0) write(startedAt + 1, lines);
		written.cost += cost;
	}
	return written;
}
