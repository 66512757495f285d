// When a fold is made, by what the model is sent.
import { fauxAssistantMessage } from "@earendil-works/pi-ai";
import { estimateTokens, SessionManager } from "@earendil-works/pi-coding-agent";
import { describe, expect, test } from "vitest";
import {
	breaks,
	config,
	FILES,
	idle,
	NO_COMPACTION,
	nextRequest,
	open,
	READ_ALL,
	recall,
	recordIn,
	say,
} from "./folding-setup.ts";
import { write } from "./setup.ts";

const work = (pi, more = 20) => pi.run("Read them.", [...READ_ALL, ...idle(more)]);
const repliesIn = (request) => request.filter(({ role }) => role === "assistant").length;
const cost = (more) => ({ cost: { input: 1, output: 5, cacheRead: 0.1, cacheWrite: 1.25, ...more } });

describe("when it pays", () => {
	test("old calls go inside the run, the last four replies stay, and other requests start with the one before", async () => {
		const pi = await open();
		await work(pi, 30);
		const folds = breaks(pi);
		expect(folds.length).toBeOneOf([1, 2]);
		const request = pi.requests[folds[0]];
		expect(request.map(({ role }) => role).join(" ")).toMatch(/^system user( assistant toolResult){5}$/);
		expect(pi.notices.map(({ text }) => text)).toEqual(
			folds.map(() => expect.stringMatching(/^smart-reader: folded \d+ calls \(~[\d,]+ tokens\), as resending[^\n]*$/)),
		);
	});

	test("the model's prices decide", async () => {
		async function firstFold(model) {
			const pi = await open({ model });
			await work(pi, 50);
			return breaks(pi)[0] ?? Number.POSITIVE_INFINITY;
		}
		const usual = await firstFold(cost());
		expect(await firstFold(cost({ input: 0, output: 0, cacheRead: 0, cacheWrite: 0 }))).toBe(usual);
		expect(await firstFold(cost({ cacheRead: 0.025 }))).toBeGreaterThan(usual);
		expect(await firstFold(cost({ cacheRead: 0, cacheWrite: 0 }))).toBeLessThan(usual);
		const tiers = [{ inputTokensAbove: 25_000, input: 4, output: 20, cacheRead: 0.4, cacheWrite: 5 }];
		expect(await firstFold(cost({ tiers }))).toBeLessThan(usual);
	});

	test("a short conversation is left alone", async () => {
		const pi = await open();
		await pi.run("Read.", [...READ_ALL.slice(0, 2), ...idle(7)]);
		expect(breaks(pi)).toEqual([]);
	});

	test("what was recalled stays for twenty replies", async () => {
		const pi = await open();
		await work(pi);
		await pi.run("Again.", [[recall({ id: "1" })], ...READ_ALL, ...READ_ALL.slice(0, 8)]);
		expect(pi.requests.at(-1).some(({ toolName }) => toolName === "smart_recall")).toBe(true);
		await work(pi);
		expect(recordIn(pi.requests.at(-1))).toMatch(/\n#\d+ smart_recall 1 → /);
	});
});

describe("when the cache is cold", () => {
	async function resumedAfter(minutes, lastEntry) {
		const pi = await open({ model: { promptCache: { short: 300 } }, agentFiles: config({ foldEarly: false }) });
		await pi.run("Read them.", READ_ALL.slice(0, 2));
		pi.write({ [`${pi.agentDir}/pi-smart-reader/config.json`]: "{}" });
		const then = new Date(Date.now() - minutes * 60_000).toISOString();
		pi.write({ [pi.session.sessionFile]: pi.read(pi.session.sessionFile).replace(/(?<="timestamp":")[^"]+/g, then) });
		await pi.restart("resume");
		lastEntry?.(pi.session.sessionManager);
		return recordIn(await nextRequest(pi));
	}

	test("a resumed session is folded before its first request, unless its cache is still warm", async () => {
		const warmed = (session) => session.appendUsage("cache_warm", "scripted", "model", fauxAssistantMessage("").usage);
		expect(await resumedAfter(10)).toContain("#1 read a.ts");
		expect([await resumedAfter(1), await resumedAfter(10, warmed)]).toEqual(["", ""]);
	});
});

describe("when the window fills", () => {
	test("a fold comes without foldEarly too, at foldAtPercent and ahead of pi's compaction", async () => {
		for (const [contextWindow, foldAtPercent, isFolded] of [
			[100_000, 70, false],
			[100_000, 25, true],
			[45_000, 70, true],
		]) {
			const pi = await open({ contextWindow, agentFiles: config({ foldAtPercent, foldEarly: false }) });
			await work(pi);
			expect(pi.notices.some(({ text }) => text.endsWith("as the context has reached its limit."))).toBe(isFolded);
			expect(pi.session.sessionManager.getBranch().filter(({ type }) => type === "compaction").length).toBeLessThan(
				contextWindow < 50_000 ? 2 : 1,
			);
			const size = (request) => request.reduce((tokens, message) => tokens + estimateTokens(message), 0);
			expect(Math.max(...pi.requests.map(size))).toBeLessThan(contextWindow - 16_384);
		}
	});

	test("where little can be folded, the cache is not broken on every request", async () => {
		const pi = await open({
			contextWindow: 60_000,
			agentFiles: { ...NO_COMPACTION, ...config({ keepTools: ["read"] }) },
		});
		await pi.run("Read.", [...READ_ALL, ...READ_ALL.slice(0, 6), ...idle(20)]);
		expect(breaks(pi).length).toBeLessThan(2);
	});
});

describe("switched off", () => {
	test.for([{ foldEarly: false }, { enabled: false }, "off"])(
		"%j stops new folds, and leaves those made",
		async (how) => {
			const pi = await open();
			await work(pi);
			const [record, folds] = [recordIn(pi.requests.at(-1)), breaks(pi)];
			if (how === "off") await say(pi, "off");
			else pi.write({ [`${pi.agentDir}/pi-smart-reader/config.json`]: JSON.stringify(how) });
			await work(pi);
			expect(record).not.toBe("");
			expect([recordIn(pi.requests.at(-1)), breaks(pi)]).toEqual([record, folds]);
		},
	);

	test("without smart_recall nothing is folded, and status and the command say why", async () => {
		const pi = await open({ tools: ["read", "ls"] });
		await work(pi);
		expect(breaks(pi)).toEqual([]);
		expect(await say(pi, "status")).toContain("Folding: no new folds, because smart_recall is not active");
		expect(await say(pi, "fold")).toContain("smart_recall is not active");
	});
});

describe("after a fold", () => {
	test("the same bytes are sent after a reload, a restart and a fork, and the text after /tree", async () => {
		const pi = await open();
		await work(pi, 4);
		await say(pi, "fold");
		await nextRequest(pi);
		const folds = breaks(pi);
		expect(folds).toHaveLength(2);
		await pi.session.reload();
		await nextRequest(pi);
		await pi.restart("resume");
		await nextRequest(pi);
		const { sessionManager, sessionFile } = pi.session;
		sessionManager.setSessionFile(SessionManager.open(sessionFile).createBranchedSession(sessionManager.getLeafId()));
		await pi.restart("resume");
		await nextRequest(pi);
		expect([pi.session.sessionFile === sessionFile, breaks(pi)]).toEqual([false, folds]);
		await pi.session.navigateTree(
			pi.session.sessionManager.getBranch().find(({ message }) => message?.role === "toolResult").id,
		);
		expect(JSON.stringify(await nextRequest(pi))).toContain("BODY of a0");
	});

	test("if planning fails, the last fold stands and status names the cause", async () => {
		const pi = await open();
		await work(pi);
		const record = recordIn(pi.requests.at(-1));
		pi.write({ [`${pi.agentDir}/pi-smart-reader/config.json`]: JSON.stringify({ exclude: ["{a,b}".repeat(30)] }) });
		await work(pi);
		expect(recordIn(pi.requests.at(-1))).toBe(record);
		expect(await say(pi, "status")).toMatch(/Last failure: folding: .*\{a,b\}/);
	});

	test("a write over a file whose text it took is refused, whichever tool showed that, until it is recalled", async () => {
		const pi = await open({ files: { "k.txt": FILES["a.ts"].replaceAll("BODY", "TEXT") } });
		await pi.run("Look.", [[["bash", { command: "cat k.txt" }]], [write("new.ts", "// mine\n")]]);
		await work(pi);
		const isRefused = async (path) => (await pi.call(write(path, `${pi.requests.length}`))).isError;
		expect([await isRefused("a.ts"), await isRefused("k.txt"), await isRefused("new.ts")]).toEqual([true, true, true]);
		expect(await isRefused("long.ts")).toBe(false);
		await pi.call(recall({ id: "1" }));
		expect(await isRefused("k.txt")).toBe(false);
	});

	test("no line of the record can be written to a file", async () => {
		const pi = await open();
		await work(pi);
		const lines = recordIn(pi.requests.at(-1)).split("\n");
		for (const line of [lines[0], lines[2], lines.find((each) => each.startsWith("[As of"))])
			expect((await pi.call(write("copy.ts", `${line}\n`))).text).toMatch(/^Not written: this holds/);
	});

	test("status says how much is folded", async () => {
		const pi = await open({ agentFiles: config({ foldEarly: false }) });
		await pi.run("Read them.", READ_ALL);
		await say(pi, "fold");
		expect(await say(pi, "status")).toMatch(/\nFolded: 10 calls, 2\d,\d\d\d tokens\n/);
	});

	test("status counts the reasoning that the provider reports it dropped", async () => {
		const pi = await open();
		await work(pi);
		const transformations = [
			{ type: "thinking_dropped", path: "messages.3.content.0", reason: "prefix_binding_mismatch" },
		];
		const diagnostics = [{ type: "anthropic_input_transformations", timestamp: 0, details: { transformations } }];
		for (const prompt of ["One.", "Two."]) {
			pi.model.setResponses([{ ...fauxAssistantMessage("Yes."), diagnostics }]);
			await pi.session.prompt(prompt);
		}
		expect(await say(pi, "status")).toContain("Reasoning dropped by the provider: 1 block");
	});
});

describe("the user's commands", () => {
	test("fold folds now, and folds shows the record as it is sent, and when it pays back", async () => {
		const pi = await open();
		expect([await say(pi, "fold"), await say(pi, "folds")]).toEqual([
			expect.stringContaining("nothing to fold"),
			expect.stringContaining("nothing has been folded"),
		]);
		await pi.run("Read them.", READ_ALL);
		expect(await say(pi, "fold")).toMatch(/^smart-reader: folded 10 calls \(~[\d,]+ tokens\)\.$/);
		const shown = await say(pi, "folds");
		const request = await nextRequest(pi);
		expect([repliesIn(request), shown]).toEqual([2, expect.stringContaining(recordIn(request))]);
		expect(shown).toMatch(/\nFold 1, after reply 11: 10 calls, .* It pays back in 1 more request\.$/);
		await pi.run("Work.", idle(15));
		expect(await say(pi, "folds")).toMatch(/\nFold 1.* It paid back after 1 request\./);
	});

	test.for(["fold", "on"])("unfold brings everything back, and pauses early folds until %s", async (resume) => {
		const pi = await open();
		await work(pi);
		expect(await say(pi, "unfold")).toMatch(/^smart-reader: unfolded ~[\d,]+ tokens\./);
		await work(pi);
		const whole = pi.session.sessionManager.buildSessionProjection().messages.slice(0, -1);
		expect(pi.requests.at(-1).map(({ content }) => content)).toEqual(whole.map(({ content }) => content));
		expect(await say(pi, "status")).toContain("Earlier folds are paused");
		expect((await pi.call(write("a.ts", "short"))).isError).toBe(false);
		await say(pi, resume);
		expect(recordIn(await nextRequest(pi))).toMatch(/^\[Earlier calls.*\n#1 read/);
		expect(await say(pi, "status")).toContain("and earlier when it pays");
	});

	test("unfold is refused when the text would not fit", async () => {
		const pi = await open({ contextWindow: 40_000, agentFiles: NO_COMPACTION });
		await work(pi);
		await work(pi);
		expect(await say(pi, "unfold")).toMatch(
			/would hold ~[\d,]+ tokens, and only 40,000 fit. Run \/compact first. Nothing was changed/,
		);
		expect(recordIn(await nextRequest(pi))).not.toBe("");
	});
});
