// Models whose names do not tell how they treat reasoning, and conversations that go on without this package.
import { expect, test } from "vitest";
import { MODELS, startOn } from "./strict-server.ts";

const FIRST_FILE = "row 75 of the notes that are numbered 1\\";
const told = ({ pi }) => pi.notices.map(({ text }) => text).join("\n");

test("a Claude under another name refuses one fold inside a run, and the run goes on", async () => {
	const chat = await startOn([{ ...MODELS.newestClaude, id: "team-default", name: "claude-opus-5-5" }]);
	await chat.work(30);
	expect(chat.server.requests).toHaveLength(31);
	expect(told(chat)).toContain("team-default refused the folded conversation");
	await chat.restart();
	await chat.work(2);
	expect(chat.lastRequest()).not.toContain(FIRST_FILE);
	expect(chat.server.refusals).toEqual(["void thinking"]);
});

test("DeepSeek under Claude's name refuses one request, and then gets all its thinking and folds inside a run", async () => {
	const chat = await startOn([{ ...MODELS.newestClaude, name: "deepseek-v4-pro" }]);
	await chat.work(30);
	const foldsBefore = chat.folds().length;
	await chat.work(30);
	expect(chat.server.requests).toHaveLength(62);
	expect(chat.server.refusals).toEqual([expect.stringContaining("must be passed back")]);
	expect(chat.folds().length).toBeGreaterThan(foldsBefore + 1);
});

test("a refusal that neither rule mends is tried twice, and teaches nothing", async () => {
	const chat = await startOn([MODELS.newestClaude]);
	await chat.work(30);
	await chat.work(2);
	chat.server.refusesWith = "thinking.budget_tokens is too large";
	await chat.run("Go on.");
	expect(chat.server.refusals).toEqual(Array(2).fill("thinking.budget_tokens is too large"));
	const rules = chat.entries().filter(({ customType }) => customType === "pi-lean/reasoning-rule");
	expect(rules.map(({ data }) => data.binds)).toEqual([false, true]);
});

test.for([1_000_000, 100_000])(
	"after unfold, plain pi can go on with a strict Claude (window %d)",
	async (contextWindow) => {
		const settings = { compaction: { keepRecentTokens: 5000 } };
		const chat = await startOn([{ ...MODELS.newestClaude, contextWindow }], { settings });
		for (const count of [30, 30, 2]) await chat.work(count);
		expect(chat.compactions().length > 0).toBe(contextWindow === 100_000);
		await chat.pi.command("/smart-reader unfold");
		await chat.run("Check.", [["smart_recall", { id: "61" }]]);
		expect(chat.lastRequest()).toContain("#61 write · as it was then");
		await chat.pi.session.reload();
		await chat.restart({ withPackage: false });
		await chat.work(2);
		expect(chat.troubles()).toEqual([]);
	},
);

test.for(["is overloaded", "is not available in your region"])(
	"an error that only names a thinking model, which %s, changes no rule",
	async (words) => {
		const chat = await startOn([{ ...MODELS.deepSeek, id: "deepseek-v4-thinking" }]);
		await chat.work(30);
		chat.server.refusesWith = `deepseek-v4-thinking ${words}`;
		await chat.work(1);
		expect([chat.folds().length > 0, chat.server.refusals.length]).toEqual([true, 1]);
		expect(chat.entries().map(({ customType }) => customType)).not.toContain("pi-lean/reasoning-rule");
	},
);
