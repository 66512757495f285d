// A history that has outgrown the window behind its folds, on a model that refuses any request over its window.
import { join } from "node:path";
import { createScratch, PROCESS_TEST_MS, runPi } from "@pi-lean/tooling/testing";
import { expect, test } from "vitest";
import { MODELS, SUMMARY, serve, startOn, writes } from "./strict-server.ts";

const LARGE = { ...MODELS.completions, contextWindow: 100_000 };
const SMALL = { ...LARGE, id: "small", contextWindow: 45_000 };
/** This many writes are three windows of `LARGE`. */
const THREE_WINDOWS = 200;
const EXTENSION = join(import.meta.dirname, "../dist/pi-smart-reader.ts");

async function startLong({ runs = 1, ...options } = {}) {
	const chat = await startOn([LARGE, SMALL], options);
	for (let run = 0; run < runs; run++) await chat.work(THREE_WINDOWS / runs, `Task ${run + 1}: write notes.`);
	const written = chat.entries().filter(({ message }) => message?.role === "assistant");
	expect(JSON.stringify(written).length / 4).toBeGreaterThan(3 * LARGE.contextWindow);
	return chat;
}

async function recall(chat, args) {
	await chat.run("Look it up.", [["smart_recall", args]]);
	return chat.server.requests.at(-1).messages.at(-1).content;
}

/** A run whose words, which a fold keeps, are about `tokens` long. */
const talk = (chat, number, tokens) => chat.work(8, `Wish ${number}: ${"say more ".repeat(tokens / 2.25)}`);

test.for([1, 10])("three windows in %i runs are compacted into the record, with no request", async (runs) => {
	const chat = await startLong({ runs });
	expect(chat.compactions().length).toBeGreaterThan(0);
	expect(chat.server.summaries).toEqual([]);
	expect(chat.pi.notices.map(({ text }) => text).join("\n")).toContain("smart-reader: compacted");
	await chat.run("Where are we?");
	expect(chat.lastRequest()).toContain("Task 1: write notes.");
	for (let file = 1; file <= THREE_WINDOWS; file++) expect(chat.lastRequest()).toContain(`notes-${file}.txt`);

	await chat.restart();
	expect(await recall(chat, { id: "2" })).toContain(JSON.stringify(writes(2, 1)[0][1]));
	expect(await recall(chat, { query: "row 75 of the notes that are numbered 137" })).toContain("#137");
	expect(chat.troubles()).toEqual([]);
});

test.for([
	["nothing", 0],
	["more", 1],
])("/compact knows the changed files when %s has been folded since the record became a summary", async ([, folds]) => {
	const chat = await startLong();
	await chat.pi.command("/smart-reader unfold");
	const before = chat.folds().length;
	await chat.work(15);
	if (folds) await chat.pi.command("/smart-reader fold");
	expect(chat.folds()).toHaveLength(before + folds);
	const { summary } = await chat.pi.session.compact();
	expect(summary).toContain(SUMMARY);
	expect(summary).toContain("\nnotes-1.txt\n");
	expect(JSON.stringify(chat.server.summaries)).toContain("Task 1: write notes.");
	expect(await recall(chat, { id: "1" })).toContain("row 75 of the notes that are numbered 1\\n");
	expect(chat.troubles()).toEqual([]);
});

test.for(Object.keys(MODELS).filter((name) => name !== "newestClaude"))(
	"%s is compacted inside a long run, and loses no entry",
	async (name) => {
		const chat = await startOn([{ ...MODELS[name], contextWindow: 60_000 }]);
		await chat.work(70);
		const afterFirst = chat.entries().slice(chat.entries().indexOf(chat.compactions()[0]));
		expect(afterFirst.filter(({ message }) => message?.role === "toolResult").length).toBeGreaterThan(20);
		expect(chat.pi.notices.filter(({ text }) => text.includes("compacted"))).toHaveLength(chat.compactions().length);
		for (let file = 1; file <= 70; file++) expect(chat.lastRequest()).toContain(`notes-${file}.txt`);
		expect([chat.server.summaries, chat.troubles()]).toEqual([[], []]);
	},
);

test("with pi's compaction turned off there is none, and /compact still takes three windows", async () => {
	const chat = await startLong({ settings: { compaction: { enabled: false } } });
	expect(chat.compactions()).toEqual([]);
	const { summary } = await chat.pi.session.compact("Mind the notes.");
	expect(summary).toContain("\nnotes-1.txt\n");
	expect(JSON.stringify(chat.server.summaries)).toMatch(/Task 1: write notes\..*Mind the notes\./);
	await chat.work(2);
	expect(chat.troubles()).toEqual([]);
});

test("it goes on with a smaller model", async () => {
	const chat = await startLong();
	await chat.use(SMALL);
	await chat.work(40);
	await chat.work(2);
	expect(chat.server.requests.at(-1).model).toBe(SMALL.id);
	expect(chat.lastRequest()).toContain("notes-1.txt");
	expect(chat.troubles()).toEqual([]);
});

test("it goes on in a pi without the package, up to and past pi's own compaction", async () => {
	const chat = await startLong({ runs: 10 });
	await chat.restart({ withPackage: false });
	await chat.run("Where are we?");
	expect(chat.lastRequest()).not.toContain('"name":"smart_recall"');
	expect(chat.lastRequest()).toContain("notes-1.txt");
	await chat.work(60);
	expect(chat.server.summaries.length).toBeGreaterThan(0);
	expect(chat.troubles()).toEqual([]);
});

test("a large record is handed to pi's summariser", async () => {
	const chat = await startOn([LARGE]);
	for (let wish = 1; wish <= 8; wish++) await talk(chat, wish, 8000);
	const first = chat.compactions().find(({ fromHook }) => !fromHook);
	expect(first.summary).toContain(SUMMARY);
	expect(first.summary).toContain("\nnotes-1.txt\n");
	const handed = JSON.stringify(chat.server.summaries[0]);
	expect(handed).toContain("Wish 1:");
	expect(handed).not.toContain("row 75 of the notes that are numbered 1\\");
	expect(chat.troubles()).toEqual([]);
});

test("a record that a smaller model's summariser could not take is shrunk, and says so", async () => {
	const chat = await startOn([{ ...LARGE, contextWindow: 400_000 }, SMALL]);
	for (let wish = 1; wish <= 8; wish++) await talk(chat, wish, 8000);
	await chat.pi.command("/smart-reader fold");
	await chat.use(SMALL);
	await chat.work(2);
	expect(JSON.stringify(chat.server.summaries)).toMatch(/Wish 1:.*the middle is left out/);
	expect(chat.server.requests.at(-1).model).toBe(SMALL.id);
	expect(chat.troubles()).toEqual([]);
});

test("a summary that a smaller model could not take is shrunk too", async () => {
	const chat = await startOn([{ ...LARGE, contextWindow: 300_000 }, SMALL]);
	for (let wish = 1; wish <= 6; wish++) await talk(chat, wish, 8000);
	await chat.work(70);
	expect(chat.compactions()[0].summary.length / 4).toBeGreaterThan(SMALL.contextWindow);
	await chat.use(SMALL);
	await chat.work(2);
	await chat.work(2);
	expect(chat.server.requests.at(-1).model).toBe(SMALL.id);
	expect(JSON.stringify([chat.server.requests, chat.server.summaries])).toContain("the middle is left out");
	expect([chat.server.script, chat.troubles()]).toEqual([[], []]);
});

test("in a small window, a compaction is not tried before pi has anything to compact", async () => {
	const chat = await startOn([{ ...LARGE, contextWindow: 32_000 }]);
	for (let run = 0; run < 30; run++) await chat.run("Write.", writes(run * 4, 4, 300));
	expect(chat.folds().length).toBeGreaterThan(0);
	const announced = chat.pi.notices.filter(({ text }) => text.includes("compacted"));
	expect(announced.length).toBeGreaterThan(0);
	expect(announced.length).toBeLessThanOrEqual(chat.compactions().length);
	expect(chat.troubles()).toEqual([]);
});

test("print mode compacts and ends cleanly, and a fork goes on", { timeout: PROCESS_TEST_MS }, async () => {
	const [scratch, server] = [createScratch(), await serve(LARGE)];
	scratch.write({ [join(scratch.agentDir, "models.json")]: server.modelsFile });
	const file = join(scratch.cwd, "long.jsonl");
	const print = (...args) => runPi(scratch, ["--model", `strict/${LARGE.id}`, ...args]);
	server.script = [...writes(1, THREE_WINDOWS), "All written."];
	const { stdout, stderr } = await print("-e", EXTENSION, "--session", file, "-p", "Write notes.");
	expect(stdout).toBe("All written.\n");
	expect(stderr.split("\n").filter((line) => !/^(smart-reader: (folded|compacted).*)?$/.test(line))).toEqual([]);
	expect(scratch.read(file)).toContain('"type":"compaction"');

	server.script = [["smart_recall", { id: "1" }]];
	await print("-e", EXTENSION, "--fork", file, "-p", "Look it up.");
	expect(server.requests.at(-1).messages.at(-1).content).toContain("row 75 of the notes that are numbered 1\\n");
	expect((await print("--fork", file, "-p", "And without the package?")).stdout).toBe("Done.\n");
	expect([server.refusals, server.summaries]).toEqual([[], []]);
});

const CACHED = {
	...MODELS.droppingClaude,
	compat: { supportsMidConvoEffort: true, forceAdaptiveThinking: true },
	contextWindow: 100_000,
	promptCache: { short: 300 },
	cost: { input: 5, output: 25, cacheRead: 0.5, cacheWrite: 6.25 },
};
const WARMS = { cacheWarming: "idle" };

/** What pi says of its cache warming, after a run. */
async function warmingIn(chat) {
	await chat.work(2);
	const { state, reason } = chat.pi.session.cacheWarmingStatus;
	return reason ?? state;
}

test("pi's cache warming goes on after a fold, and after a compaction", async () => {
	const chat = await startOn([CACHED], { settings: WARMS });
	await chat.work(30);
	expect([chat.folds().length > 0, chat.compactions().length]).toEqual([true, 0]);
	expect(await warmingIn(chat)).toBe("scheduled");
	await chat.work(30);
	expect(chat.compactions()).toHaveLength(1);
	expect(await warmingIn(chat)).toBe("scheduled");
	expect(chat.troubles()).toEqual([]);
});

test("that check fails beside an extension with a turn_end handler", async () => {
	const chat = await startOn([CACHED], { settings: WARMS, after: [(pi) => pi.on("turn_end", () => {})] });
	await chat.work(60);
	expect(chat.compactions()).toHaveLength(1);
	expect(await warmingIn(chat)).toBe("conversation context changed");
});

test("without smart_recall after our compaction, the user is told", async () => {
	const chat = await startOn([{ ...LARGE, contextWindow: 60_000 }]);
	await chat.work(40);
	await chat.restart();
	chat.pi.session.setActiveToolsByName(["read", "write"]);
	await chat.run("Go on.");
	expect(chat.troubles()).toEqual([expect.stringContaining("cannot get folded calls back")]);
});
