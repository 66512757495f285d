// Folding, by what the model is sent.
import { join } from "node:path";
import { contentText, fauxAssistantMessage } from "@earendil-works/pi-ai";
import { estimateTokens, SessionManager } from "@earendil-works/pi-coding-agent";
import { printedCalls, skill } from "@pi-lean/tooling/testing";
import { describe, expect, test } from "vitest";
import { fn, functions, LONG, read, start, symbol, write } from "./setup.ts";

/** 240 lines and about 2,700 tokens: too short for passive mode. */
const code = (name) => Array.from({ length: 6 }, (_, n) => fn(`${name}${n}`, 40)).join("");
const NAMES = [..."abcdefghij"];
const FILES = Object.fromEntries(NAMES.map((name) => [`${name}.ts`, code(name)]));
const PROSE = "A sentence of the plan, which goes on for a while.\n".repeat(250);
const idle = (turns) => Array(turns).fill([["ls", { path: "empty" }]]);
const config = (settings) => ({ "pi-smart-reader/config.json": JSON.stringify(settings) });
const NO_COMPACTION = { "settings.json": '{"compaction": {"enabled": false}}' };

const open = ({ files, ...options } = {}) =>
	start({
		files: { ...FILES, "plan.md": PROSE, "empty/.keep": "", ...files },
		tools: ["read", "write", "edit", "bash", "ls", "smart_read"],
		...options,
	});
const sent = (request) =>
	request.filter(({ role }) => role === "toolResult").map(({ content }) => contentText(content));
const notesIn = (request) => sent(request).filter((text) => text.startsWith("[folded"));
const pathsIn = (request) => notesIn(request).map((note) => printedCalls(note)[0][1].path);
/** The files whose reads are folded in the next request. */
async function folded(pi) {
	await pi.run("Next.", ["Yes."]);
	return pathsIn(pi.requests.at(-1));
}
/** The requests that do not start with the one before them. */
const breaks = ({ requests }) =>
	requests.flatMap((request, at) =>
		at > 0 && JSON.stringify(request.slice(0, requests[at - 1].length)) !== JSON.stringify(requests[at - 1]) ? at : [],
	);
/** The calls, a turn each, and then a long run on something else under a later prompt. */
async function thenIdle(pi, ...calls) {
	await pi.run(
		"Look.",
		calls.map((call) => [call]),
	);
	await pi.run("Now something else.", idle(30));
}
const status = async (pi) => (await pi.command("/smart-reader status"))[0].text;

describe("when the window fills", () => {
	const readAll = (pi) => pi.run("Read them.", [...NAMES.map((name) => [read(`${name}.ts`)]), ...idle(2)]);

	test("the oldest reads go in one batch, within the run, to well under the threshold", async () => {
		const pi = await open({ contextWindow: 40_000, agentFiles: { ...NO_COMPACTION, ...config({ foldEarly: false }) } });
		await readAll(pi);
		const [first, ...later] = breaks(pi);
		const size = (at) => pi.requests[at].reduce((all, message) => all + estimateTokens(message), 0);
		expect(pathsIn(pi.requests[first])).toEqual(["a.ts", "b.ts", "c.ts", "d.ts"]);
		expect(size(first - 1)).toBeGreaterThan(0.6 * 40_000);
		expect(size(first)).toBeLessThan(0.5 * 40_000);
		expect(later).toEqual([]);
		expect(pi.notices.map(({ text }) => text)).toEqual([
			expect.stringMatching(
				/^smart-reader: folded 4 reads of a.ts, b.ts, c.ts and 1 more \(~[\d,]+ tokens\), as the window is filling\.$/,
			),
		]);
	});

	test("it comes ahead of pi's compaction in a small window, and follows foldAtPercent", async () => {
		const small = await open({ contextWindow: 45_000 });
		await readAll(small);
		expect(pathsIn(small.requests.at(-1))).toContain("a.ts");
		expect(small.session.sessionManager.getBranch().filter(({ type }) => type === "compaction")).toEqual([]);
		for (const [foldAtPercent, isFolded] of [
			[70, false],
			[25, true],
		]) {
			const pi = await open({ contextWindow: 100_000, agentFiles: config({ foldAtPercent }) });
			await readAll(pi);
			expect(pathsIn(pi.requests.at(-1)).length > 0).toBe(isFolded);
		}
	});

	test("where little can be folded, the cache is not broken on every request", async () => {
		const pi = await open({ contextWindow: 70_000, agentFiles: NO_COMPACTION });
		const filling = Array(11).fill([["bash", { command: "cat plan.md" }]]);
		await pi.run("Work.", [...filling, ...NAMES.map((name) => [read(`${name}.ts`)])]);
		expect(breaks(pi)).toHaveLength(1);
	});

	test("the last turns, skills, context files, excluded files and other results stay", async () => {
		const pi = await open({
			contextWindow: 30_000,
			files: { "sub/AGENTS.md": PROSE },
			agentFiles: {
				...NO_COMPACTION,
				...config({ exclude: ["b.ts"] }),
				"skills/own.md": skill("own") + PROSE,
				"skills/two/SKILL.md": skill("two"),
				"skills/two/rules.md": PROSE,
			},
		});
		const kept = [
			read("sub/AGENTS.md"),
			read(join(pi.agentDir, "skills/own.md")),
			read(join(pi.agentDir, "skills/two/rules.md")),
			read("b.ts"),
			["bash", { command: "cat c.ts" }],
		];
		await pi.run("Read.", [
			kept,
			[read("a.ts"), read("plan.md")],
			...idle(3),
			...["d", "e", "f"].map((name) => [read(`${name}.ts`)]),
		]);
		expect(pathsIn(pi.requests.at(-1))).toEqual(["a.ts", "plan.md"]);
	});
});

describe("between runs", () => {
	test("idle code is folded only once the run has ended, and the note gets it back", async () => {
		const pi = await open();
		await thenIdle(
			pi,
			read("a.ts"),
			read("plan.md"),
			read("b.ts", { offset: 41, limit: 160 }),
			symbol("c.ts", "c0, c1, c2, c3"),
		);
		expect(breaks(pi)).toEqual([]);
		const before = sent(pi.requests.at(-1));
		expect(await folded(pi)).toEqual(["a.ts", "b.ts", "c.ts"]);
		const notes = notesIn(pi.requests.at(-1));
		expect(notes[0]).toMatch(
			/^\[folded to save context · get it again: read {"path":"a.ts"}\]\n\[outline of a.ts · 240 lines.*as it was then.*\n1-40 .*a0/,
		);
		const again = await pi.run("Again.", [notes.map((note) => printedCalls(note)[0])]);
		expect(again.map(({ text }) => text)).toEqual([before[0], before[2], before[3]]);
		expect(breaks(pi)).toHaveLength(1);
	});

	test("a file in use, or read under the latest prompt, stays", async () => {
		const pi = await open();
		await pi.run("Look.", [[read("a.ts")], [read("b.ts")]]);
		const edit = ["edit", { path: "a.ts", edits: [{ oldText: "function a0(", newText: "function z0(" }] }];
		await pi.run("Work.", [[read("c.ts")], ...idle(35), [edit], ...idle(5)]);
		expect(await folded(pi)).toEqual(["b.ts"]);
	});

	test("a view that a later read or write supersedes goes, also of prose, and the later one stays", async () => {
		const pi = await open();
		const calls = [
			read("plan.md"),
			read("a.ts"),
			read("b.ts"),
			read("plan.md"),
			write("a.ts", "new"),
			read("b.ts", { limit: 9 }),
		];
		await pi.run("Work.", [...idle(20), ...calls.map((call) => [call]), ...idle(5)]);
		expect(await folded(pi)).toEqual(["plan.md", "a.ts"]);
		expect(sent(pi.requests.at(-1)).filter((text) => text === PROSE)).toHaveLength(1);
		expect(notesIn(pi.requests.at(-1))).toEqual([
			'[folded to save context · get it again: read {"path":"plan.md"}]',
			'[folded to save context · changed since · get it again: read {"path":"a.ts"}]',
		]);
	});

	test("one page of an outline does not supersede another, but the same page does", async () => {
		const pi = await open({ files: { "big.ts": functions(2500, 3) } });
		const page = (number) => [["smart_read", { path: "big.ts", options: { mode: "skeleton", page: number } }]];
		await pi.run("Work.", [...idle(40), page(2), page(1), page(1), ...idle(5)]);
		await folded(pi);
		expect(notesIn(pi.requests.at(-1))).toEqual([expect.stringContaining('"page":1')]);
	});

	test("the model's prices decide", async () => {
		const foldsAt = async (cacheRead) => {
			const pi = await open({ model: { cost: { input: 1, output: 5, cacheRead, cacheWrite: 1.25 } } });
			await thenIdle(pi, read("a.ts"), read("plan.md"));
			return folded(pi);
		};
		expect([await foldsAt(0.1), await foldsAt(0.01)]).toEqual([["a.ts"], []]);
	});

	test.for([{ foldEarly: false }, { enabled: false }, "/smart-reader off"])("%j turns it off", async (how) => {
		const pi = await open({ agentFiles: typeof how === "string" ? {} : config(how) });
		if (typeof how === "string") await pi.command(how);
		await thenIdle(pi, read("a.ts"));
		expect([await folded(pi), breaks(pi)]).toEqual([[], []]);
	});

	test("a long file that is read again comes as text, and is not folded early again", async () => {
		const pi = await open();
		await pi.run("Read it in full.", [[read("long.ts")]]);
		await pi.run("Now something else.", idle(30));
		expect(await folded(pi)).toEqual(["long.ts"]);
		await thenIdle(pi, read("long.ts"));
		expect(await folded(pi)).toEqual(["long.ts"]);
		expect(sent(pi.requests.at(-1))).toContain(LONG);
	});

	test("a result that another extension has edited is left alone, and its entries are kept", async () => {
		const edits = (api) =>
			api.on("agent_before_settle", ({ entries, context }) => {
				const { id } = context.contextEntries.find(({ messages }) => messages[0]?.role === "toolResult").sourceEntry;
				return {
					entries: [
						...entries,
						{ type: "context_edit", targetId: id, replacement: { content: PROSE } },
						{ type: "custom", customType: "theirs" },
					],
				};
			});
		const pi = await open({ before: [edits] });
		await thenIdle(pi, read("a.ts"), read("b.ts"));
		expect(pi.session.sessionManager.getBranch().filter(({ customType }) => customType === "theirs")).toHaveLength(2);
		expect(await folded(pi)).toEqual(["b.ts"]);
	});
});

describe("after a fold", () => {
	const isRefused = async (pi, content) => (await pi.call(write("a.ts", content))).isError;
	async function withFold(options) {
		const pi = await open(options);
		await thenIdle(pi, read("a.ts"));
		return pi;
	}

	test("a write is refused until the text has been read again, and that read is never folded", async () => {
		const pi = await withFold({ contextWindow: 40_000, agentFiles: NO_COMPACTION });
		const refusal = await pi.call(write("a.ts", "short"));
		expect([refusal.text.split(",")[0], pi.read("a.ts")]).toEqual([
			"Not written: your context no longer holds the text of a.ts",
			FILES["a.ts"],
		]);
		await pi.run("Go on.", [printedCalls(refusal.text), ...NAMES.slice(1).map((name) => [read(`${name}.ts`)])]);
		expect(await folded(pi)).toContain("b.ts");
		expect(sent(pi.requests.at(-1))).toContain(FILES["a.ts"]);
		expect(await isRefused(pi, "other")).toBe(false);
	});

	test("later copies of a file that the guard asked for can be folded", async () => {
		const pi = await withFold({ contextWindow: 40_000, agentFiles: NO_COMPACTION });
		await pi.call(write("a.ts", "short"));
		await pi.run("Go on.", Array(12).fill([read("a.ts")]));
		expect((await folded(pi)).length).toBeGreaterThan(2);
	});

	test("a file that grew behind the model's back is guarded once its parts are folded", async () => {
		const pi = await open();
		await pi.call(write("a.ts", "// stub\n"));
		pi.write({ "a.ts": FILES["a.ts"] });
		await thenIdle(pi, read("a.ts", { offset: 1, limit: 120 }), read("a.ts", { offset: 121 }));
		expect([await folded(pi), await isRefused(pi, "x")]).toEqual([["a.ts", "a.ts"], true]);
	});

	test("a file whose folded view was superseded is not guarded", async () => {
		const pi = await open();
		await pi.run("Work.", [...idle(30), [read("a.ts")], [read("a.ts")], ...idle(5)]);
		expect([await folded(pi), await isRefused(pi, "x")]).toEqual([["a.ts"], false]);
	});

	test("it holds across resume, reload, fork and compaction", async () => {
		const pi = await withFold({ agentFiles: { "settings.json": '{"compaction": {"keepRecentTokens": 1}}' } });
		await pi.restart("resume");
		await pi.session.reload();
		expect([await folded(pi), await isRefused(pi, "x")]).toEqual([["a.ts"], true]);
		const { sessionManager, sessionFile } = pi.session;
		sessionManager.setSessionFile(SessionManager.open(sessionFile).createBranchedSession(sessionManager.getLeafId()));
		await pi.restart("resume");
		expect(pi.session.sessionFile).not.toBe(sessionFile);
		expect([await folded(pi), await isRefused(pi, "y")]).toEqual([["a.ts"], true]);
		await pi.compact();
		expect([await folded(pi), await isRefused(pi, "z")]).toEqual([[], true]);
	});

	test("/tree back to before it has the text, and no guard", async () => {
		const pi = await withFold();
		const reply = pi.session.sessionManager.getBranch().find(({ message }) => message?.stopReason === "stop");
		await pi.session.navigateTree(reply.id);
		expect(await isRefused(pi, "x")).toBe(false);
		expect(sent(pi.requests.at(-1))[0]).toBe(FILES["a.ts"]);
	});

	test("status gives the net saving, which starts negative, grows, and falls with a re-read", async () => {
		const pi = await withFold();
		const net = async () => Number(/Net saving of folding: (\S+)/.exec(await status(pi))[1].replace(",", ""));
		expect(await status(pi)).toMatch(
			/\nFolded: 1 read, 2,\d\d\d tokens\n.*1 cache miss and 0 re-reads.*\n.*none reported/,
		);
		expect(await net()).toBeLessThan(0);
		await pi.run("Work.", idle(20));
		const grown = await net();
		expect(grown).toBeGreaterThan(4000);
		await pi.call(read("a.ts"));
		expect(await net()).toBeLessThan(grown - 2500);
	});

	test("status counts the reasoning that the provider reports it dropped", async () => {
		const pi = await withFold();
		const transformations = [
			{ type: "thinking_dropped", path: "messages.3.content.0", reason: "prefix_binding_mismatch" },
		];
		const diagnostics = [{ type: "anthropic_input_transformations", timestamp: 0, details: { transformations } }];
		for (const prompt of ["One.", "Two."]) {
			pi.model.setResponses([{ ...fauxAssistantMessage("Yes."), diagnostics }]);
			await pi.session.prompt(prompt);
		}
		expect(await status(pi)).toContain("Reasoning dropped by the provider: 1 block");
	});
});
