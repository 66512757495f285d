// The two readers, built and loaded together.
import { join } from "node:path";
import { expect, test } from "vitest";
import { printedCalls, REPO_ROOT, startPi } from "../src/harness/vitest.ts";
import { countTokens } from "../src/tokens.ts";
import { FILES } from "./packages.ts";

const start = (options) => startPi({ packages: [REPO_ROOT], files: FILES, ...options });
const WRITE = ["write", { path: "long.py", content: "" }];

test("their declarations and guidelines cost at most 650 tokens a request", async () => {
	async function costOf(pi) {
		await pi.run("Hello.", ["Hello."]);
		const [{ sections, toolsAdded }] = pi.requests[0];
		return countTokens(Object.values(sections).join("\n").replaceAll(pi.cwd, "") + JSON.stringify(toolsAdded));
	}
	const added = (await costOf(await start())) - (await costOf(await startPi()));
	expect(added).toBeGreaterThan(100);
	expect(added).toBeLessThanOrEqual(650);
});

test.for([
	["a.c", "", "int NAME(void) {", "  used();", "}"],
	["a.h", "class A {};\n", "template <class T> T NAME() {", "  used();", "}"],
	["a.cs", "", "void NAME() {", "  used();", "}"],
	["a.rb", "", "def NAME", "  used", "end"],
	["a.php", "<?php\n", "function NAME() {", "  used();", "}"],
	["a.kt", "", "fun NAME() {", "  used()", "}"],
	["script", "#!/usr/bin/env bash\n", "NAME() {", "  used", "}"],
])(
	"%s is outlined by read and bulk_read, and gives up one symbol to both readers",
	async ([path, opening, head, line, end]) => {
		const define = (name) => [head.replace("NAME", name), ...Array(10).fill(line), end, ""].join("\n");
		const names = ["used", ...Array.from({ length: 40 }, (_, n) => `step${n}`)];
		const pi = await start({ files: { [path]: opening + names.map(define).join("") } });
		const first = opening ? 14 : 13;
		const entry = new RegExp(`^${first}-${first + 11} .*step0`, "m");
		expect((await pi.call(["read", { path }])).text).toMatch(entry);
		expect((await pi.call(["bulk_read", { paths: [path], mode: "outline" }])).text).toMatch(entry);
		const { text } = await pi.call(["smart_read", { path, options: { mode: "symbol", symbol: "step0" } }]);
		expect(text.split(define("step0"))[1]).toContain("used");
		const part = await pi.call(["bulk_read", { paths: [`${path}#step0`] }]);
		expect(part.text).toMatch(new RegExp(`\\n${first}\\|.*step0[^]*\\n${first + 11}\\|${end}$`));
	},
);

test("bulk_read's own reads are never turned into outlines", async () => {
	const { text } = await (await start()).call(["bulk_read", { paths: ["long.py:1-2"] }]);
	expect(text).toMatch(/\n1\|def step0\(value\):\n2\| {4}value = /);
});

test("bulk_read's outline arms the write guard, whose call shows the text", async () => {
	const pi = await start();
	await pi.call(["bulk_read", { paths: ["long.py"] }]);
	const refusal = await pi.call(WRITE);
	expect(pi.read("long.py")).toBe(FILES["long.py"]);
	const [call] = printedCalls(refusal.text);
	expect(call).toEqual(["read", { path: "long.py", offset: 1 }]);
	expect((await pi.call(call)).text).toBe(FILES["long.py"]);
	await pi.call(["write", { path: "long.py", content: "new" }]);
	expect(pi.read("long.py")).toBe("new");
});

test("tool-stats counts an outlined read at the outline's size, also when it is loaded first", async () => {
	const packages = ["tool-stats", "smart-reader"].map((folder) => join(REPO_ROOT, "packages", folder));
	const pi = await start({ packages });
	const { text } = await pi.call(["read", { path: "long.py" }]);
	const log = pi.read(join(pi.agentDir, "tool-stats.jsonl")).trim().split("\n").map(JSON.parse);
	expect(log.find(({ name }) => name === "read").tokens).toBeLessThan(text.length / 2);
});
