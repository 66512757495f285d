import { join } from "node:path";
import { localDay } from "@pi-lean/core/text";
import { paidReply, usageOf } from "@pi-lean/tooling/testing";
import { costAsJson } from "../src/cost/export/json.ts";
import { buildCostReport } from "../src/cost/summary/build-cost-report.ts";
import { lastDays } from "../src/period/period.ts";
import { DAY, jsonLines } from "./setup.ts";

export const MINUTE = 60_000;
export const FREE = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
/** Text that the estimate takes for this many tokens. */
export const text = (tokens) => "word".repeat(tokens);
/** Dollars for tokens at one of the scripted prices. */
export const dollars = (tokens, price) => (tokens * price) / 1e6;

/** A session as pi writes it. Each request holds the last one and what was added since, and finds that in the cache. */
export function session(id, { daysAgo = 1, cwd = "/code/shop", standing = 2000, prices, ...model } = {}) {
	let time = new Date(Date.now() - daysAgo * DAY).setHours(6, 0, 0, 0);
	let [cached, size] = [0, standing];
	const entries = [{ type: "session", version: 3, id, cwd, timestamp: new Date(time).toISOString() }];
	const made = {
		entries,
		total: 0,
		add(entry, usage = entry.usage ?? entry.message?.usage) {
			time += 1000;
			const parentId = entries.length > 1 ? entries.at(-1).id : null;
			entries.push({ id: `${id}-${entries.length}`, parentId, timestamp: new Date(time).toISOString(), ...entry });
			made.total += usage?.cost.total ?? 0;
			return made;
		},
		say(words = "Go on.") {
			size += Math.round(words.length / 4);
			return made.add({ type: "message", message: { role: "user", content: words, timestamp: time } });
		},
		reply({ output = 100, isMiss, reasoning, cacheWrite1h, ...more } = {}) {
			const cacheRead = isMiss ? 0 : cached;
			const usage = usageOf({ cacheRead, cacheWrite: size - cacheRead, output, reasoning, cacheWrite1h }, prices);
			[cached, size] = [size, size + output];
			return made.add({ type: "message", message: paidReply(usage, { timestamp: time, ...model, ...more }) });
		},
		call(name, tokens, usage) {
			made.reply({ output: 1, content: [{ type: "toolCall", id: "c", name, arguments: {} }] });
			size += tokens;
			const content = [{ type: "text", text: text(tokens) }];
			return made.add({
				type: "message",
				message: { role: "toolResult", toolCallId: "c", toolName: name, content, usage },
			});
		},
		compact(usage) {
			[cached, size] = [standing, standing + 500];
			return made.add({ type: "compaction", summary: text(500), firstKeptEntryId: "none", usage });
		},
		wait(ms) {
			time += ms;
			return made;
		},
		times(count, step) {
			for (let done = 0; done < count; done++) step(made);
			return made;
		},
	};
	return made;
}

export const pathOf = ({ agentDir }, name) => join(agentDir, "sessions", "project", `${name}.jsonl`);

export function save(scratch, ...sessions) {
	for (const { entries } of sessions) scratch.write({ [pathOf(scratch, entries[0].id)]: jsonLines(entries) });
}

export const reportIn = ({ agentDir }, days = 30, onProgress = () => {}) =>
	buildCostReport(
		{ period: lastDays(days, localDay(Date.now())) },
		{ agentFolder: agentDir, folders: [join(agentDir, "sessions")], onProgress },
	);

export const costIn = async (...args) => costAsJson(await reportIn(...args), true);

export const byName = (rows) => Object.fromEntries(rows.map(({ name, cost }) => [name, Number(cost.toFixed(8))]));
