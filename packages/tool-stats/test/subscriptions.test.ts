// Plans' windows and billing, from the responses of a model on loopback.
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { PATIENCE_MS } from "@pi-lean/tooling/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { timeOfLimit, withSamples } from "../src/billing/pace.ts";
import { readingInHeaders } from "../src/limits/subscriptions/read-response.ts";
import { MINUTE } from "./cost-setup.ts";
import { DAY, start } from "./setup.ts";

const HOUR = 60 * MINUTE;
const secondsIn = (ms) => Math.round((Date.now() + ms) / 1000);
const prefixed = (prefix, headers) =>
	Object.fromEntries(Object.entries(headers).map(([name, value]) => [prefix + name, `${value}`]));
const claudeHeaders = (used, more = {}) =>
	prefixed("anthropic-ratelimit-unified-", {
		"5h-utilization": used,
		"5h-reset": secondsIn(3 * HOUR),
		"7d-utilization": 0.1,
		"7d-reset": secondsIn(3 * DAY),
		...more,
	});
const REPLY = [
	{ type: "message_start", message: { id: "m", model: "claude", usage: { input_tokens: 1000, output_tokens: 0 } } },
	{ type: "content_block_start", index: 0, content_block: { type: "text", text: "Done." } },
	{ type: "content_block_stop", index: 0 },
	{ type: "message_delta", delta: { stop_reason: "end_turn" }, usage: { output_tokens: 0 } },
	{ type: "message_stop" },
];
const LOGIN = { type: "oauth", access: "sk-ant-oat-made-up", refresh: "made-up", expires: Date.now() + 30 * DAY };

/** Each reply has a list price of a dollar. */
async function startWithClaude(login, config = { budget: { day: 2 } }) {
	const server = { headers: {}, requests: 0 };
	const http = createServer((request, response) => {
		server.requests++;
		request.resume();
		response.writeHead(200, { "content-type": "text/event-stream", ...server.headers });
		response.end(REPLY.map((data) => `event: ${data.type}\ndata: ${JSON.stringify(data)}\n\n`).join(""));
	}).listen(0, "127.0.0.1");
	onTestFinished(() => {
		http.close().closeAllConnections();
		delete process.env.PI_TOOL_STATS_PARENT;
	});
	await once(http, "listening");
	const baseUrl = `http://127.0.0.1:${http.address().port}`;
	const models = [
		{ id: "claude", api: "anthropic-messages", cost: { input: 1000, output: 0, cacheRead: 0, cacheWrite: 0 } },
	];
	const agentFiles = {
		"auth.json": JSON.stringify({ anthropic: login }),
		"models.json": JSON.stringify({ providers: { anthropic: { baseUrl, models } } }),
		"pi-tool-stats/config.json": JSON.stringify(config),
	};
	const pi = await start({ agentFiles });
	const useClaude = () => pi.session.setModel(pi.session.modelRuntime.getModel("anthropic", "claude"));
	await useClaude();
	async function ask(headers) {
		server.headers = headers;
		await pi.session.prompt("Work.");
	}
	return { pi, server, ask, useClaude };
}

const planOf = (pi) => pi.footer.get("pi-lean")?.match(/\b\d+[hd] \d+%.*/)?.[0];
const spentOf = (pi) => pi.footer.get("pi-lean")?.match(/\$\S+ today/)?.[0];
const warnings = (pi) => pi.notices.filter(({ level }) => level === "warning").map(({ text }) => text);

test("the footer has Claude's windows and their age, in the next session too, until they are reset", async () => {
	const { pi, server, ask, useClaude } = await startWithClaude(LOGIN);
	expect(planOf(pi)).toBeUndefined();
	await ask(claudeHeaders(0.25));
	expect(planOf(pi)).toMatch(/^5h 25% till \d\d:\d\d · 7d 10% till \w{3} · just now$/);
	vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 4 * HOUR, shouldAdvanceTime: true });
	onTestFinished(vi.useRealTimers);
	await pi.restart("new");
	await expect.poll(() => planOf(pi), { timeout: PATIENCE_MS }).toBeUndefined();
	await useClaude();
	await expect.poll(() => planOf(pi), { timeout: PATIENCE_MS }).toMatch(/^7d 10% till \w{3} · 4h ago$/);
	expect([server.requests, warnings(pi)]).toEqual([1, []]);
	expect(pi.read(join(pi.agentDir, "pi-tool-stats/plans/claude.json"))).not.toContain("made-up");
});

test("one warning comes when the pace would reach the limit before the reset", async () => {
	const { pi, ask } = await startWithClaude(LOGIN);
	for (const used of [0.3, 0.6, 0.62]) await ask(claudeHeaders(used));
	expect(warnings(pi)).toEqual([
		expect.stringMatching(/Claude 5h limit: 60% used, resets .* At this pace it runs out/),
	]);
	expect(planOf(pi)).toMatch(/^5h 62%! /);
});

test("what the plan covers is not counted against a cap, and extra usage is", async () => {
	const { pi, server, ask } = await startWithClaude(LOGIN);
	for (let count = 0; count < 3; count++) await ask(claudeHeaders(0.1));
	expect(spentOf(pi)).toBe("$0.00/$2 today");
	await ask(claudeHeaders(0.1, { "overage-in-use": true }));
	await ask({});
	await ask({});
	expect([server.requests, spentOf(pi)]).toEqual([5, "$2.00/$2 today"]);
	// The bill goes by what the session noted, whatever the login is by then.
	pi.write({ [join(pi.agentDir, "auth.json")]: "{}" });
	const [{ text }] = await pi.command("/tool-stats cost");
	expect(text).toContain("$2.00 was charged. $3.00 is list prices under a subscription (anthropic).");
	expect(text).toMatch(/\nClaude 5h limit: 10% used, resets .* \(just now\)\.\nClaude 7d limit/);
});

test("a cap counts list prices when the user asks for that", async () => {
	const { server, ask } = await startWithClaude(LOGIN, { budget: { day: 2 }, countSubscriptions: true });
	for (let count = 0; count < 3; count++) await ask(claudeHeaders(0.1));
	expect(server.requests).toBe(2);
});

test("with an API key, everything is charged and no plan is shown", async () => {
	const { pi, ask } = await startWithClaude({ type: "api_key", key: "made-up" });
	await ask({});
	expect([spentOf(pi), planOf(pi)]).toEqual(["$1.00/$2 today", undefined]);
});

test("ChatGPT's windows come from headers, or from an event of the stream", async () => {
	const pi = await start();
	const { extensionRunner } = pi.session;
	const headers = prefixed("X-Codex-", {
		"primary-used-percent": 12.5,
		"primary-window-minutes": 300,
		"primary-reset-at": secondsIn(HOUR),
		"secondary-used-percent": 0,
		"secondary-window-minutes": 0,
	});
	await extensionRunner.emit({ type: "after_provider_response", status: 200, headers });
	expect(planOf(pi)).toMatch(/^5h 13% till \d\d:\d\d · just now$/);
	const rate_limits = { primary: { used_percent: 40, window_minutes: 10_080 }, secondary: null };
	const data = { type: "codex.rate_limits", rate_limits };
	await extensionRunner.emit({ type: "provider_stream_event", provider: "scripted", data });
	expect(planOf(pi)).toBe("7d 40% · just now");
});

test("figures that make no sense are no reading", () => {
	for (const used of ["", "many", "-1", "Infinity"])
		expect(readingInHeaders(prefixed("anthropic-ratelimit-unified-", { "5h-utilization": used }))).toBeUndefined();
	expect(readingInHeaders(claudeHeaders(0.5, { "5h-reset": 1e300 })).windows).toHaveLength(1);
});

/** Readings of a five-hour window that starts at time 0, as [minute, percent]. Returns the forecast's minute. */
function limitAfter(...readings) {
	const usage = readings.reduce(
		(previous, [minute, usedPercent]) =>
			withSamples({ seenAt: minute * MINUTE, windows: [{ minutes: 300, usedPercent, resetsAt: 5 * HOUR }] }, previous),
		undefined,
	);
	const time = timeOfLimit(usage.windows[0], usage.seenAt);
	return time && Math.round(time / MINUTE);
}

test("the pace is the recent one, and a first few requests are no pace", () => {
	expect(limitAfter([60, 50])).toBe(120);
	expect(limitAfter([2, 3])).toBeUndefined();
	expect(limitAfter([60, 10])).toBeUndefined();
	expect(limitAfter([30, 70], [120, 71])).toBeUndefined();
	expect(limitAfter([200, 10], [220, 50])).toBe(245);
	expect(limitAfter([60, 90], [120, 5])).toBeUndefined();
});
