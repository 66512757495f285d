import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { chunk, excerptIn, fails, ratingIn, says } from "./server.ts";
import { start } from "./setup.ts";

afterEach(() => vi.useRealTimers());

const never = () => new Promise(() => {});
const cutStream = (response) => response.writeHead(200, { "content-type": "text/event-stream" }).end(chunk("hi"));
const echoes = (body) =>
	fails(400, "application/json", JSON.stringify({ error: { message: `Bad input: ${excerptIn(body).prompt}` } }));

test.for([
	["a time-out", { timeoutMs: 150 }, never, /no answer within 150 ms/],
	["no key", { classifier: "keyless/m" }, ratingIn, /key/i],
	["an unknown model", { classifier: "judge/nope" }, ratingIn, /no such model/],
	["429", {}, () => fails(429, "application/json", '{"error": {"message": "Slow down"}}'), /429.*Slow down/],
	["an HTML reply", {}, () => fails(200, "text/html", "<html>high traffic</html>"), /HTML page/],
	["an HTML error", {}, () => fails(502, "text/html", "<html>Bad gateway</html>"), /502/],
	["a cut stream", {}, () => cutStream, /stream ended/i],
	["a dropped connection", {}, () => (response) => response.destroy(), /connection/i],
	["an answer cut at maxTokens", {}, () => says("<think>high, or", "length"), /cut at maxTokens, 4096/],
	["nonsense", {}, (body) => `Bananas! ${excerptIn(body).prompt.slice(0, 11)}`, /named no single rating/],
	["an error that quotes the prompt", {}, echoes, /400.*Bad input/],
])("after %s the level stays, and the cause is logged and shown once", async ([, config, answer, cause]) => {
	const pi = await start({ config, answer });
	expect(await pi.levelsFor("xhigh", "xhigh")).toEqual(["medium", "medium"]);
	expect(pi.warnings()).toEqual([expect.stringMatching(cause)]);
	const lines = pi.log().trimEnd().split("\n").map(JSON.parse);
	expect(lines).toMatchObject(Array(2).fill({ event: "failure", cause: expect.stringMatching(cause) }));
	expect(pi.log()).not.toContain("A task");
	expect(pi.server.requests.length).toBeLessThanOrEqual(2);
	expect(await pi.status()).toMatch(cause);
});

test("causes that differ are each shown, and request ids do not make them differ", async () => {
	const errors = ["The model is still loading, id a1", "The model is still loading, id b2", "The model is not allowed"];
	const pi = await start({ answer: () => fails(400, "text/plain", errors.shift()) });
	await pi.levelsFor("high", "high", "high");
	expect(pi.warnings()).toEqual([expect.stringContaining("id a1"), expect.stringContaining("not allowed")]);
});

test("it backs off from a dead server, and comes back", async () => {
	vi.useFakeTimers({ toFake: ["Date"] });
	const pi = await start({ answer: () => fails(500, "text/plain", "Down") });
	await pi.levelsFor(...Array(6).fill("high"));
	expect(pi.server.requests).toHaveLength(3);
	expect(await pi.status()).toContain("Backing off for 60 s");
	vi.advanceTimersByTime(61_000);
	await pi.levelsFor("high", "high");
	expect([pi.server.requests.length, await pi.status()]).toEqual([4, expect.stringContaining("for 120 s")]);
	pi.server.answer = ratingIn;
	vi.advanceTimersByTime(121_000);
	expect(await pi.levelsFor("high", "low")).toEqual(["high", "low"]);
});

test("Esc cancels it, and that is no failure", async () => {
	const pi = await start({ config: { timeoutMs: 600_000 }, answer: () => pi.session.abort().then(never) });
	await pi.levelsFor("high");
	expect([pi.session.thinkingLevel, pi.warnings()]).toEqual(["medium", []]);
	expect(pi.log()).toContain('"event":"cancelled"');
	pi.server.answer = ratingIn;
	expect(await pi.levelsFor("high")).toEqual(["high"]);
});

test("a log that cannot be written is told once, and levels are still set", async () => {
	const pi = await start();
	pi.write({ [join(pi.agentDir, "pi-auto-thinking/logs")]: "A file in the way." });
	expect(await pi.levelsFor("high", "low")).toEqual(["high", "low"]);
	expect(pi.warnings()).toEqual([expect.stringContaining("its log cannot be written")]);
});
