// The five built packages, with and without each other.
import { join } from "node:path";
import { expect, test } from "vitest";
import {
	createScratch,
	openTerminal,
	priced,
	REPO_ROOT,
	requestsIn,
	skill,
	startPi,
	toolsFile,
} from "../src/harness/vitest.ts";
import { FILES, PACKAGES } from "./packages.ts";

const folderOf = (name) => join(REPO_ROOT, "packages", name);
const ALL = PACKAGES.map(({ folder }) => folderOf(folder));
const CHANNELS = [
	"pi-lean/savings/v1",
	"pi-lean/thinking/v1",
	"pi-lean/usage/v1",
	"pi-lean/folded-request/v1",
	"impact_detected",
];
const READ = ["read", { path: "long.py" }];
const SYMBOL = ["smart_read", { path: "long.py", symbol: "step1" }];

const start = (options) =>
	startPi({ packages: ALL, files: FILES, contextWindow: 200_000, model: { reasoning: true }, ...options });
const say = async (pi, line) => (await pi.command(line)).map(({ text }) => text).join("\n");
const logOf = (pi) => pi.read(join(pi.agentDir, "tool-stats.jsonl")).trim().split("\n").map(JSON.parse);
const reported = (pi) => logOf(pi).filter(({ kind }) => kind === "saving" || kind === "thinking");
const rowsIn = ({ rows, children }) => (rows ?? children ?? []).flatMap((row) => [row, ...rowsIn(row)]);
async function jsonOf(pi, command) {
	await pi.command(`/${command} json ${command}.json`);
	return JSON.parse(pi.read(`${command}.json`));
}

test.for([
	["in order", ALL],
	["in reverse", ALL.toReversed()],
])("%s, savings, levels and uses reach the other packages", async ([, packages]) => {
	const pi = await start({ packages });
	const results = await pi.run("rename step1 to first", [[["read", { path: "a.md" }]], [READ], [SYMBOL]]);
	const [outline, symbol] = results.slice(1).map(({ details }) => details.piLean.views[0]);
	const saved = outline.tokensBefore - outline.tokensAfter;
	const { savings, thinking } = await jsonOf(pi, "tool-stats");
	expect(savings).toEqual([
		{ name: "passive (pi-smart-reader)", times: 1, tokens: saved },
		{ name: "symbol (pi-smart-reader)", times: 1, tokens: -symbol.tokensAfter },
	]);
	expect(thinking).toEqual([{ level: pi.levels[0], prompts: 1, ms: expect.any(Number) }]);
	expect(await say(pi, "/tool-stats")).toMatch(
		/\nKept out of the context.*\npassive \(pi-smart-reader\) +1 .*\nThinking levels.*\nlow +1 +100%/s,
	);

	const xray = await jsonOf(pi, "xray");
	// The scripted model counts four characters as a token.
	const keptOut = (FILES["long.py"].length - results[1].text.length - results[2].text.length) / 4;
	expect(xray.savedByReaders / keptOut).toBeCloseTo(1, 1);
	const usesOf = (name) => rowsIn(xray).find((row) => row.name === name).use.uses;
	expect(["read", "smart_read", "bulk_read", "pi-smart-reader"].map(usesOf)).toEqual([2, 1, 0, 1]);
	expect(await say(pi, "/xray")).toMatch(
		/pi-lean saved [\d.]+k tokens \(estimate\).* read \(tool\) · 2 uses in 30 days, last today/s,
	);
});

test("the status, the footer, xray and tool-stats give one figure for what was saved", async () => {
	const pi = await start({ extensions: [priced] });
	await pi.run("Work.", [[READ], [SYMBOL], ...Array(40).fill([["bash", { command: "seq 900" }]])]);
	const [xray, { cost }] = [await jsonOf(pi, "xray"), await jsonOf(pi, "tool-stats")];
	expect(xray.saved).toBeGreaterThan(0.1);
	expect(cost.saved).toBeCloseTo(xray.saved, 10);
	const shown = [pi.footer.get("pi-lean")];
	for (const line of ["/smart-reader status", "/xray", "/tool-stats", "/tool-stats cost"])
		shown.push(await say(pi, line));
	expect(shown.map((text) => /saved:? (-?\$[\d.]+)/i.exec(text)?.[1])).toEqual(
		Array(5).fill(`$${xray.saved.toFixed(2)}`),
	);
});

test.for([
	["the same read", READ],
	["a read from the top", ["read", { path: "long.py", offset: 1 }]],
	["cat", ["bash", { command: "cat long.py" }]],
	["bulk_read", ["bulk_read", { paths: ["long.py"], mode: "full" }]],
])("an outline that is followed by the whole text through %s is a gain nowhere", async ([, whole]) => {
	const pi = await start({ extensions: [priced] });
	await pi.call(READ);
	await pi.call(whole);
	const [xray, { savings, cost }] = [await jsonOf(pi, "xray"), await jsonOf(pi, "tool-stats")];
	const logged = savings.reduce((total, { tokens }) => total + tokens, 0);
	expect([xray.saved, xray.savedByReaders, cost.saved, logged].map(Math.sign)).toEqual([-1, -1, -1, -1]);
	expect(savings[0].times).toBe(1);
});

test("xray counts the record in place of what is folded, also before the next request", async () => {
	const pi = await start();
	await pi.run("Read it in full.", [[READ], ...Array(8).fill([["bash", { command: "true" }]])]);
	const before = await jsonOf(pi, "xray");
	await pi.command("/smart-reader fold");
	const folded = await jsonOf(pi, "xray");
	expect([before.estimated, folded.estimated, before.total - folded.total > 3000]).toEqual([false, true, true]);
	expect(rowsIn(before).map(({ name }) => name)).toContain("read long.py");
	expect(rowsIn(folded).map(({ name }) => name)).not.toContain("read long.py");
	expect(rowsIn(folded).find(({ name }) => name === "record of folded calls").tokens).toBeGreaterThan(100);
	await pi.command("/smart-reader unfold");
	expect(rowsIn(await jsonOf(pi, "xray")).map(({ name }) => name)).toContain("read long.py");
});

test.for(PACKAGES)(
	"$folder works alone, and shows nothing of the others",
	async ({ folder, call, sent, command, told }) => {
		const pi = await start({ packages: [folderOf(folder)] });
		const { text } = await pi.call(call ?? ["bash", { command: "true" }]);
		const shown = command ? await say(pi, command) : text;
		expect(shown).toMatch(told ?? sent);
		expect(shown).not.toMatch(/in 30 days|pi-lean saved|Kept out|Thinking levels/);
	},
);

test("a malformed payload on any channel changes nothing", async () => {
	const buses = [];
	const pi = await start({ extensions: [(api) => void buses.push(api.events)] });
	await pi.command("/xray");
	const wrongTypes = {
		package: 1,
		action: "a",
		tokensBefore: "9",
		level: null,
		respond: 1,
		symbol: "a",
		impact: { affected: [7] },
	};
	const saving = { package: "p", action: "a", tokensBefore: 9, tokensAfter: 1 };
	const thought = { level: "low", classifier: "c", latencyMs: 1 };
	const wrongValues = [saving, thought].flatMap((good) =>
		Object.entries(good).flatMap(([key, value]) =>
			(typeof value === "number" ? [-1, Number.NaN, Number.POSITIVE_INFINITY] : ["", "x".repeat(201)]).map((bad) => ({
				...good,
				[key]: bad,
			})),
		),
	);
	const missingFile = { symbol: "a", impact: { affected: [{ file: "gone.ts" }, { file: "\0.ts" }] } };
	for (const channel of CHANNELS)
		for (const payload of [undefined, null, "text", 7, [], {}, wrongTypes, ...wrongValues, missingFile])
			buses[0].emit(channel, payload);
	expect(reported(pi)).toEqual([]);
	for (const channel of CHANNELS) for (const good of [saving, thought]) buses[0].emit(channel, good);
	expect(reported(pi)).toHaveLength(2);
	expect(await say(pi, "/smart-reader status")).toMatch(/pre-generated: 0\n.*Last failure: none/s);
	expect((await pi.call(READ)).text).toMatch(/^\[outline of/);
});

test.for([
	["nonsense", () => 7],
	["a rejection", () => Promise.reject(new Error("No."))],
])("xray passes over %s as an answer", async ([, answer]) => {
	const answers = (api) => api.events.on("pi-lean/usage/v1", ({ respond }) => respond(answer()));
	const [alone, both] = [["xray"], ["xray", "tool-stats"]].map((names) => ({
		packages: names.map(folderOf),
		extensions: [answers],
	}));
	expect(await say(await start(alone), "/xray")).toMatch(/ read \(tool\)\n/);
	expect(await say(await start(both), "/xray")).toMatch(/ read \(tool\) · 0 uses/);
});

test("/reload doubles no listener", async () => {
	const answers = [];
	const asks = (api) =>
		api.registerCommand("ask", {
			handler: async () => api.events.emit("pi-lean/usage/v1", { respond: (answer) => answers.push(answer) }),
		});
	const pi = await start({ extensions: [asks] });
	await pi.session.reload();
	await pi.session.reload();
	await pi.call(READ, "rename a to b");
	await pi.command("/ask");
	expect(reported(pi).map(({ kind }) => kind)).toEqual(["thinking", "saving"]);
	expect(await Promise.all(answers)).toHaveLength(1);
});

test("in the view, unused rows are filtered, and one key marks the candidates", async () => {
	const scratch = createScratch();
	const ago = (days) => new Date(Date.now() - days * 86_400_000).toISOString();
	const offered = { skill: ["idle", "busy"], tool: ["idle_tool", "bash"] };
	const offers = Array.from({ length: 12 }, (_, n) => ({
		ts: ago(20 + n),
		kind: "offer",
		name: "conversation",
		session: `s${n}`,
		offered,
	}));
	const files = {
		"skills/idle/SKILL.md": skill("idle"),
		"skills/busy/SKILL.md": skill("busy"),
		"extensions/spare.ts": toolsFile({ name: "idle_tool" }),
		"tool-stats.jsonl": [...offers, { ts: ago(3), kind: "skill", name: "busy" }]
			.map((line) => `${JSON.stringify(line)}\n`)
			.join(""),
	};
	for (const [path, text] of Object.entries(files)) scratch.write({ [join(scratch.agentDir, path)]: text });
	const { press, waitFor } = openTerminal(scratch, ["-e", REPO_ROOT, "Hello."], { turns: ["Hi."], rows: 50 });
	await waitFor("Hi.");
	await press("/xray\r", "x mark unused");
	await press("e", /busy +skill +1× +3d /);
	expect(await press("f", /─ unused .*idle +skill +unused/s)).not.toContain("busy");
	await press("x", "Marked 3 prune candidates.");
	await press("a", "3 changes saved");
	expect(JSON.parse(scratch.read(join(scratch.agentDir, "settings.json")))).toMatchObject({
		skills: ["-skills/idle/SKILL.md"],
		extensions: ["-extensions/spare.ts"],
	});
});

test("in the view, one call is folded and another pinned, at a price that is said first", async () => {
	const scratch = createScratch();
	const turns = [
		[["bash", { command: "seq 7000 8500" }]],
		[["bash", { command: "seq 3000 4000" }]],
		"Counted.",
		"Again.",
	];
	const { press, waitFor } = openTerminal(scratch, ["-e", REPO_ROOT, "Count."], { turns, rows: 40 });
	await waitFor("Counted.");
	await press("/xray\r", "x mark unused");
	await press("/seq\r", /❯ .*bash seq 7000 8500 {2}#1.*space fold {2}P pin/s);
	await press(" ", /1 marked: the next request folds 1 call, at least [\d,]+ tokens.*cache miss on [\d,]+ tokens/s);
	await press("jP", /◆ bash seq 3000.*no fold takes 1 pinned call/s);
	await press("n", "Calls belong to this conversation");
	await press("a", "xray: the next request folds 1 call");
	await press("Go on.\r", "Again.");
	const sent = JSON.stringify(
		requestsIn(scratch)
			.at(-1)
			.map(({ content }) => content),
	);
	expect([sent.includes("7777"), sent.includes("3333")]).toEqual([false, true]);
	await press("/xray\r", "x mark unused");
	await press("/seq\r", /◆ bash seq 3000 4000 {2}#2 · pinned.*bash seq 7000 8500 {2}#1 · folded/s);
});

test("if a switch cannot be saved, the view says that the marks on calls hold all the same", async () => {
	const scratch = createScratch();
	const turns = [[["bash", { command: "seq 7000 8500" }]], "Counted."];
	const { press, waitFor } = openTerminal(scratch, ["-e", REPO_ROOT, "Count."], { turns, rows: 40 });
	await waitFor("Counted.");
	await press("/xray\r", "x mark unused");
	await press("/seq\r", /❯ .*bash seq 7000 8500/);
	await press("P", "1 marked");
	await press("\u001b", "built-in");
	await press("/bulk_read\r", /❯ .*bulk_read/);
	await press(" ", "2 marked");
	scratch.write({ [join(scratch.agentDir, "pi-xray/config.json")]: "{broken" });
	await press("a", /The marks on calls are in force\. Not saved: .*not\s+valid\s+JSON/s);
});
