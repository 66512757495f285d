// smart_recall, by what the model is sent.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { printedCalls } from "@pi-lean/tooling/testing";
import { expect, test } from "vitest";
import { bash, FILES, foldAfter, open, PNG, recall, withTools } from "./folding-setup.ts";
import { read, write } from "./setup.ts";

const recalled = async (pi, args) => (await pi.call(recall(args))).text;
const headerOf = async (pi, id) => (await recalled(pi, { id })).split("\n", 1)[0];
const COMPACTS_ALL = { "settings.json": '{"compaction": {"keepRecentTokens": 1}}' };

test("a folded read of a file that was then deleted comes back exactly, by the call that the record prints", async () => {
	const pi = await open();
	const [[tool]] = printedCalls(await foldAfter(pi, read("a.ts")));
	rmSync(join(pi.cwd, "a.ts"));
	expect((await pi.call([tool, { id: "1" }])).text).toBe(
		`[#1 read · as it was then · a.ts has been deleted or moved since]\n[arguments]\n{"path":"a.ts"}\n[result]\n${FILES["a.ts"]}`,
	);
});

test("nothing runs again, and arguments, errors and images come back too", async () => {
	const pi = await open({ files: { "dot.png": Buffer.from(PNG, "base64") } });
	const content = 'a "line"\n\twith ünïcode\r\n';
	const record = await foldAfter(
		pi,
		bash("echo once >> log; echo oops; exit 3"),
		write("w.txt", content),
		read("dot.png"),
	);
	expect(record).toMatch(/\n#3 read dot.png → 1 image/);
	expect(await recalled(pi, { id: 1 })).toMatch(/\n\[error\]\noops\s+Command exited with code 3$/);
	expect(pi.read("log")).toBe("once\n");
	expect(JSON.parse((await recalled(pi, { id: "#2" })).split("\n")[2])).toEqual({ path: "w.txt", content });
	await pi.call(recall({ id: "3" }));
	expect(pi.requests.at(-1).at(-1).content[1]).toMatchObject({ type: "image", data: PNG });
});

test("it says when a file has changed since, whoever changed it, and only then", async () => {
	const pi = await open();
	const edit = ["edit", { path: "b.ts", edits: [{ oldText: "function b0(", newText: "function z0(" }] }];
	await foldAfter(
		pi,
		read("a.ts"),
		read("b.ts"),
		edit,
		read("c.ts", { offset: 5, limit: 5 }),
		bash("cat d.ts"),
		read("long.ts"),
		write("w", "w"),
	);
	const remarks = async () => {
		const headers = [];
		for (const id of [1, 2, 3, 4, 5, 6, 7]) headers.push(await headerOf(pi, id));
		return headers.map((header) => /then · (.*)\]/.exec(header)?.[1]);
	};
	expect((await remarks()).filter(Boolean)).toEqual(["b.ts has changed since, last by #3"]);
	pi.write(Object.fromEntries(["a.ts", "b.ts", "c.ts", "d.ts", "long.ts", "w"].map((name) => [name, "other\n"])));
	expect((await remarks()).filter((remark) => !remark?.includes("has changed since"))).toEqual([]);
});

test("it also says so after a change to another part of the file", async () => {
	const pi = await open();
	await foldAfter(pi, bash("cat a.ts"), [
		"edit",
		{ path: "b.ts", edits: [{ oldText: "function b0(", newText: "function z0(" }] },
	]);
	pi.write({ "a.ts": `${pi.read("a.ts")}more\n`, "b.ts": `${pi.read("b.ts")}more\n` });
	for (const id of [1, 2]) expect(await headerOf(pi, id)).toContain("has changed since");
});

test("a file that a command names in quotes, or that the shell names, is not said to be gone", async () => {
	const pi = await open();
	const commands = ['cat "a.ts"', "cat 'b.ts'", "cat $PWD/a.ts", "cat {a,b}.ts", "cat a.t?"];
	await pi.run("Look.", [commands.map(bash)]);
	pi.write({ "b.ts": "other\n" });
	const remarks = [];
	for (const id of [1, 2, 3, 4, 5]) remarks.push(/then · (.*)\]/.exec(await headerOf(pi, id))?.[1] ?? "");
	expect(remarks).toEqual(["", "b.ts has changed since", "", "", ""]);
});

test("a long result comes in pages that join up", async () => {
	const long = Array.from({ length: 5000 }, (_, n) => `line ${n} of a long answer`).join("\n");
	const pi = await open({ before: [withTools(["other"], long)], more: ["other"] });
	await foldAfter(pi, ["other", {}]);
	const pages = [];
	for (let call = recall({ id: "1" }); call; ) {
		const lines = (await pi.call(call)).text.split("\n");
		pages.push(lines.slice(1, -1).join("\n"));
		[call] = printedCalls(lines.at(-1));
	}
	expect([pages.length, pages.join("\n")]).toEqual([3, `[arguments]\n{}\n[result]\n${long}`]);
});

test("a query finds results, arguments and words from before a compaction, each with its line and its call", async () => {
	const pi = await open({ agentFiles: COMPACTS_ALL });
	await pi.run("Mind the Needle rule.", [
		[read("a.ts", { offset: 41 })],
		[write("n.txt", "one\nthe needle\n")],
		"A needle it is.",
	]);
	await pi.session.executeBash("echo private needle", undefined, { excludeFromContext: true });
	await pi.run("Thanks.", ["Yes."]);
	await pi.compact();
	const found = await recalled(pi, { query: "needle" });
	expect(found.replace(/m\d+/g, "mN").split("\n")).toEqual([
		'["needle" is in 3 places, latest first]',
		'#mN your reply · all of it: smart_recall {"id":"mN"}',
		'  line 1: "A needle it is."',
		expect.stringMatching(/^#2 write .*n.txt.* · all of it: smart_recall {"id":"2"}$/),
		'  arguments: "the needle"',
		'#mN the user\'s message · all of it: smart_recall {"id":"mN"}',
		'  line 1: "Mind the Needle rule."',
	]);
	expect((await pi.call(printedCalls(found).at(-1))).text).toMatch(/\nMind the Needle rule\.$/);
	expect(await recalled(pi, { query: "a2 function" })).toMatch(
		/any order.*\n#1 read.*\n {2}line 81: "export function a2/,
	);
	expect(await recalled(pi, { query: "(.*" })).toContain("is nowhere");
});

test("many hits come in pages, and another branch is not searched", async () => {
	const pi = await open();
	await pi.run(
		"Go.",
		Array.from({ length: 15 }, (_, n) => [bash(`echo hit ${n}`)]),
	);
	const first = await recalled(pi, { query: "hit" });
	const second = (await pi.call(printedCalls(first).at(-1))).text;
	expect(`${first}\n${second}`.match(/^#\d+/gm)).toEqual(Array.from({ length: 15 }, (_, n) => `#${15 - n}`));
	await pi.session.navigateTree(
		pi.session.sessionManager.getBranch().find(({ message }) => message?.role === "toolResult").id,
	);
	expect(await recalled(pi, { query: "hit" })).toContain("is in 1 place");
});

test.for([
	[{}, "give an id"],
	[{ id: "", query: " " }, "give an id"],
	[{ id: [1, 2] }, "id must be one number"],
	[{ id: "99" }, 'nothing with the id "99". The ids of calls run from 1 to 1'],
	[{ id: "0" }, "nothing with the id"],
	[{ id: "m0" }, "nothing with the id"],
	[{ query: "x", page: 2 }, "no page 2, only 1 page"],
	[{ query: "x".repeat(501) }, "at most 500 characters"],
])("%j is an error that names the cause", async ([args, cause]) => {
	expect(await (await open()).call(recall(args))).toMatchObject({
		isError: true,
		text: expect.stringContaining(cause),
	});
});
