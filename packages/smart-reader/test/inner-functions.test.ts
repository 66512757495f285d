import { printedCalls } from "@pi-lean/tooling/testing";
import { expect, test } from "vitest";
import { find, impact, isOutline, map, read, start, symbol } from "./setup.ts";

const lines = (count, line) => Array.from({ length: count }, (_, n) => line(n)).join("");
const body = lines(6, (n) => `    row = pad(row, "the BODY of a column", ${n});\n`);

test.for([
	["a factory", "export function createFormatter() {", (n) => `  function column${n}(row) {\n${body}  }\n`, "}"],
	[
		"a module that is one function",
		"module.exports = function (app) {",
		(n) => `  const column${n} = (row) => {\n${body}  };\n`,
		"};",
	],
	[
		"a hook",
		"export const useColumns = () => {",
		(n) => `  const column${n} = useCallback((row) => {\n${body}  }, []);\n`,
		"};",
	],
	[
		"a store",
		"export const useTable = create((set) => { return {",
		(n) => `  column${n}(row) {\n${body}  },\n`,
		"}; });",
	],
])("a whole read of %s lists its inner functions, and the printed call gets one", async ([, head, inner, end]) => {
	const pi = await start({ files: { "a.js": `${head}\n${lines(40, inner)}${end}\n` } });
	const { text } = await pi.call(read("a.js"));
	expect(text.match(/^ {2}\d+-\d+ .*column\d+/gm)).toHaveLength(40);
	expect(text).not.toContain("BODY");
	expect((await pi.call(printedCalls(text).at(-1))).text).toMatch(/^\[\S+\.column0 · a\.js · lines 2-9\]\n/);
});

test("a file that is mostly one function with none inside is read as it is", async () => {
	const text = `export function main(row) {\n${lines(60, (n) => `  if (row === ${n}) {\n${body}  }\n`)}}\n`;
	const pi = await start({ files: { "a.js": text } });
	expect(isOutline(await pi.call(read("a.js")))).toBe(false);
});

const QUEUE = `import { limit } from "./limit";\nexport function createQueue() {\n  function enqueue(job) {\n    return limit(job);\n  }\n  function limitless() {}\n  return { enqueue };\n}\n`;
const files = {
	"queue.js": QUEUE,
	"limit.js": "export function limit(job) {}\nexport function limitless() {}\n",
	"main.js": 'import { createQueue } from "./queue";\nexport function main() {\n  createQueue().enqueue(1);\n}\n',
};

test("an inner function is found in its file, in a folder and by the map, but never before a top-level one", async () => {
	const pi = await start({ files });
	const header = "[createQueue.enqueue · queue.js · lines 3-5]";
	expect((await pi.call(symbol("queue.js", "enqueue"))).text).toContain(header);
	expect((await pi.call(find(".", "enqueue"))).text).toContain(header);
	expect((await pi.call(map(".", "enqueue"))).text).toContain("3-5 function createQueue.enqueue(job)");
	expect((await pi.call(find(".", "limitless"))).text).toMatch(/^\[limitless · limit.js · line 2\]/);
});

test("impact finds the uses of an inner function, and follows a use in one through the function around it", async () => {
	const pi = await start({ files });
	expect((await pi.call(impact("queue.js", "enqueue"))).text).toContain("3: createQueue().enqueue(1);");
	expect((await pi.call(impact("limit.js", "limit"))).text).toContain("2-4 main · uses createQueue at 3");
});
