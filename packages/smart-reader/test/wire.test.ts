// Folded requests as they reach a provider, on models that refuse what a real one would.
import { expect, test } from "vitest";
import { MODELS, startOn, writes } from "./strict-server.ts";

/** A line that only the whole call holds. */
const bodyOf = (file) => `row 75 of the notes that are numbered ${file}\\`;

/** The role of the message before each fold: `user` before a run's first request, and `toolResult` inside a run. */
function placesOf({ entries, folds }) {
	const before = (fold) => entries().slice(0, entries().indexOf(fold));
	const isSpoken = ({ message }) => message && message.role !== "system";
	return folds().map((fold) => before(fold).findLast(isSpoken).message.role);
}

test.for(Object.keys(MODELS))("%s accepts folds, a restart, an unfold and a later fold", async (name) => {
	const chat = await startOn([MODELS[name]]);
	for (let run = 0; run < 4; run++) await chat.work(16);
	expect(chat.troubles()).toEqual([]);
	expect(chat.folds().length).toBeGreaterThanOrEqual(2);
	expect(chat.lastRequest()).not.toContain(bodyOf(1));

	await chat.restart();
	await chat.work(3);
	expect(chat.lastRequest()).not.toContain(bodyOf(1));

	await chat.pi.command("/smart-reader unfold");
	await chat.work(3);
	expect(chat.lastRequest()).toContain(bodyOf(1));

	const before = chat.folds().length;
	await chat.pi.command("/smart-reader fold");
	await chat.work(3);
	expect(chat.folds().length).toBeGreaterThan(before);
	expect(chat.lastRequest()).not.toContain(bodyOf(1));
	expect(chat.troubles()).toEqual([]);
	expect(chat.server.requests).toHaveLength(4 * 17 + 3 * 4);
});

test("a Claude that refuses void thinking gets its fold before the next run, and keeps the thinking made since", async () => {
	const chat = await startOn([MODELS.newestClaude]);
	await chat.work(40);
	expect(chat.folds()).toEqual([]);
	await chat.work(2);
	expect(placesOf(chat)).toEqual(["user"]);
	expect(JSON.stringify(chat.server.requests[41])).not.toContain(bodyOf(1));
	expect(chat.lastRequest().match(/Thought reply\d+/g)).toEqual(["Thought reply42", "Thought reply43"]);
	expect(chat.troubles()).toEqual([]);
});

test.for(["droppingClaude", "olderClaude", "deepSeek", "responses", "completions", "gemini"])(
	"%s gets folds inside a run",
	async (name) => {
		const chat = await startOn([MODELS[name]]);
		await chat.work(40);
		expect(placesOf(chat)).toContain("toolResult");
		expect(chat.troubles()).toEqual([]);
	},
);

test("thinking can be turned off and on again after a fold inside a run", async () => {
	const chat = await startOn([MODELS.droppingClaude]);
	await chat.work(30);
	expect(placesOf(chat).at(-1)).toBe("toolResult");
	for (const level of ["off", "high", "off"]) {
		chat.pi.session.setThinkingLevel(level);
		await chat.run(`Go on, with thinking ${level}.`);
	}
	expect(chat.server.requests.at(-1).thinking).toEqual({ type: "disabled" });
	expect(chat.troubles()).toEqual([]);
});

test("after a run that was stopped on a call, nothing changes until the newest Claude has answered", async () => {
	const chat = await startOn([{ ...MODELS.newestClaude, contextWindow: 100_000 }]);
	await chat.work(30);
	await chat.interrupt(writes(100, 30));
	expect(chat.folds()).toHaveLength(1);
	const [refusal] = await chat.pi.command("/smart-reader fold");
	expect(refusal.text).toContain("Let it answer first");
	expect(chat.compactions()).toEqual([]);
	await chat.run("Go on.");
	expect(chat.compactions()).toHaveLength(1);
	await chat.work(2);
	expect(chat.troubles()).toEqual([refusal.text]);
});

test.for(Object.keys(MODELS))("%s accepts compactions, when pi is idle and by /compact", async (name) => {
	const settings = { compaction: { keepRecentTokens: 5000 } };
	const chat = await startOn([{ ...MODELS[name], contextWindow: 100_000 }], { settings });
	for (let run = 0; run < 4; run++) await chat.work(16);
	expect(chat.compactions().at(-1).fromHook).toBe(true);
	await chat.work(4);
	await chat.work(4);
	await chat.pi.session.compact();
	await chat.work(2);
	expect(chat.compactions().at(-1).fromHook).toBe(false);
	expect(chat.troubles()).toEqual([]);
});

test("the newest Claude goes on when pi compacts inside a run", async () => {
	const chat = await startOn([{ ...MODELS.newestClaude, contextWindow: 100_000 }]);
	await chat.work(30);
	await chat.work(50);
	expect(chat.folds()).toHaveLength(1);
	expect(chat.server.summaries.length).toBeGreaterThan(0);
	await chat.work(2);
	expect(chat.troubles()).toEqual([]);
	expect(chat.server.requests).toHaveLength(31 + 51 + 3);
});

test("the newest Claude goes on after /compact, when the run before was stopped on a call", async () => {
	const chat = await startOn([MODELS.newestClaude]);
	await chat.work(30);
	await chat.interrupt(writes(100, 20));
	await chat.pi.session.compact();
	expect(JSON.stringify(chat.server.summaries)).toContain("notes-119.txt");
	await chat.work(2);
	expect(chat.troubles()).toEqual([]);
});

const listIn = (body) => body.messages ?? body.input ?? body.contents;
const isPrompt = (item) => item.role === "user";
const repeatPrompt = (list) => list.splice(list.findIndex(isPrompt), 0, list.find(isPrompt));
const rewordPrompt = (list) => list.find(isPrompt).content.push({ type: "text", text: "And more." });
const dropReply = (list) => {
	const from = list.findIndex(isPrompt) + 1;
	list.splice(from, list[from].type === "reasoning" ? 2 : 1);
};
const dropReasoning = (list) => list.splice(-3, 1);
const dropCallId = (list) => delete list.at(-2).id;

test.for([
	...["newestClaude", "responses", "completions", "gemini"].flatMap((name) => [
		[name, "roles must alternate", repeatPrompt],
		[name, "calls and results must pair", dropReply],
	]),
	["newestClaude", "void thinking", rewordPrompt],
	["olderClaude", "a pending reply must keep its thinking", (list) => list.at(-2).content.shift()],
	["responses", "void reasoning", rewordPrompt],
	["responses", "a reasoning item and what it led to go together", dropReasoning],
	["responses", "a reasoning item and what it led to go together", dropCallId],
	["gemini", "a call must keep its thoughtSignature", (list) => delete list.at(-2).parts[0].thoughtSignature],
])("the server of %s refuses a spoilt request: %s", async ([name, reason, spoil]) => {
	const { server, work } = await startOn([MODELS[name]]);
	await work(2);
	const body = server.requests.at(-1);
	const send = async () => (await fetch(server.url, { method: "POST", body: JSON.stringify(body) })).status;
	expect(await send()).toBe(200);
	spoil(listIn(body));
	expect(await send()).toBe(400);
	expect(server.refusals).toEqual([reason]);
});

test.for(Object.keys(MODELS))(
	"%s accepts single folds, also of the last call of a run that was stopped",
	async (name) => {
		const contexts = [];
		const asker = (api) => api.on("session_start", (_event, ctx) => void contexts.push([api, ctx]));
		const chat = await startOn([MODELS[name]], { after: [asker] });
		function fold(...calls) {
			const [[api, ctx], marks] = [contexts.at(-1), calls.map((call) => ({ call, mark: "fold" }))];
			return new Promise((respond) => api.events.emit("pi-lean/mark-calls/v1", { ctx, marks, respond }));
		}
		await chat.work(2);
		await chat.interrupt(writes(50, 2));
		await fold(1, 4);
		await chat.run("Go on.");
		await fold(3);
		await chat.work(1);
		expect([chat.troubles(), chat.lastRequest().includes(bodyOf(1))]).toEqual([[], false]);
	},
);

test("reasoning that was made over a record of version 2, which was one message, is not sent again", async () => {
	const chat = await startOn([MODELS.newestClaude]);
	await chat.work(8);
	await chat.pi.command("/smart-reader fold");
	await chat.work(2);
	// A later fold would void the reasoning too.
	chat.pi.write({ [`${chat.pi.agentDir}/pi-smart-reader/config.json`]: '{"foldEarly": false}' });
	const file = chat.pi.session.sessionFile;
	const asReleased = chat.pi
		.read(file)
		.replace('"version":3,"type":"fold"', '"version":2,"type":"fold"')
		.replaceAll(/"thinkingSignature":"[^"]*"/g, '"thinkingSignature":"over the old text"');
	chat.pi.write({ [file]: asReleased });
	await chat.restart();
	await chat.work(1);
	await chat.work(1);
	expect(chat.folds().map(({ data }) => data.version)).toEqual([2]);
	expect(chat.lastRequest()).not.toContain(bodyOf(1));
	expect(chat.lastRequest().match(/Thought reply\d+/g)).toEqual([13, 14, 15].map((number) => `Thought reply${number}`));
	expect(chat.troubles()).toEqual([]);
});
