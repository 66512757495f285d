import { printedCalls } from "@pi-lean/tooling/testing";
import { expect, test } from "vitest";
import { start, symbol, write } from "./setup.ts";

const prose = (lines, mark) => Array.from({ length: lines }, (_, n) => `${mark}Remark ${n}.\n`).join("");

const TYPESCRIPT = `/**\n${prose(60, " * ")} */\nfunction wordy() {\n  return 1;\n}\n/**\n${prose(20, " * ")} */\nfunction brief() {}\n`;
const PYTHON = `def wordy(\n    a: int,\n):  # note\n    r"""Sum.\n${prose(60, "    ")}    """\n    return 1\n\ndef brief():\n    if a:\n        pass\n`;

test.for([
	["a.ts", TYPESCRIPT, "lines 9-61", " */\nfunction wordy() {\n  return 1;\n}"],
	["a.py", PYTHON, "lines 12-64", '    """\n    return 1'],
])(
	"among several symbols of %s, a very long doc is shortened, with the call for all of it",
	async ([path, text, gap, rest]) => {
		const pi = await start({ files: { [path]: text } });
		const several = (await pi.call(symbol(path, "wordy, brief"))).text;
		const notice = `[${gap} of its doc not shown · all of it: smart_read {"path":"${path}","options":{"mode":"symbol","symbol":"wordy"}}]`;
		expect(several).toContain(`Remark 6.\n${notice}\n${rest}`);
		expect(several.match(/not shown/g)).toHaveLength(1);
		const whole = (await pi.call(printedCalls(notice)[0])).text;
		expect(whole.match(/Remark/g)).toHaveLength(60);
	},
);

test("a class without a docstring keeps that of its first method", async () => {
	const text = `class A:\n    def m(self):\n        """Sum.\n${prose(60, "        ")}        """\nb = 1\n`;
	const pi = await start({ files: { "a.py": text } });
	expect((await pi.call(symbol("a.py", "A, b"))).text.match(/Remark/g)).toHaveLength(60);
});

test("a long string further down in a function is no docstring", async () => {
	const text = `def f(a):\n    if a:\n        """Sum.\n${prose(60, "        ")}        """\nb = 1\n`;
	const pi = await start({ files: { "a.py": text } });
	expect((await pi.call(symbol("a.py", "f, b"))).text.match(/Remark/g)).toHaveLength(60);
});

test("the lines left out count as unseen, and the notice is never written", async () => {
	const pi = await start({ files: { "a.ts": TYPESCRIPT } });
	const { text } = await pi.call(symbol("a.ts", "wordy, brief"));
	expect((await pi.call(write("a.ts", "function wordy() {}\n"))).isError).toBe(true);
	const notice = /^\[lines .*/m.exec(text)[0];
	for (const _attempt of [1, 2]) expect((await pi.call(write("b.ts", `/**\n${notice}\n */`))).isError).toBe(true);
});
