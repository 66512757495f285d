// Replies that edit or write run in the order written, and a failed edit says what the file holds.
import { createEditToolDefinition } from "@earendil-works/pi-coding-agent";
import { afterEach, describe, expect, test, vi } from "vitest";
import { bulk, functions, start } from "./setup.ts";

afterEach(() => vi.unstubAllEnvs());

const files = { "a.txt": "one\n" };
const bash = (command) => ["bash", { command }];
const write = (path, content) => ["write", { path, content }];
const edit = (path, ...pairs) => [
	"edit",
	{ path, edits: pairs.map(([oldText, newText = "x"]) => ({ oldText, newText })) },
];
const CAT = bash("cat a.txt");
const CHANGE = edit("a.txt", ["one", "two"]);

const promises = (pi) => JSON.stringify(pi.requests.at(-1)).split("run in order").length - 1;

/** An extension that notes each call when its gate sees it, and when it ends. */
const watching = (log) => (api) => {
	api.on("tool_call", ({ toolName }) => void log.push(`gate ${toolName}`));
	api.on("tool_execution_end", ({ toolName }) => void log.push(`end ${toolName}`));
};

const otherEdit = {
	...createEditToolDefinition("."),
	execute: async () => ({ content: [{ type: "text", text: "theirs" }] }),
};

describe("order", () => {
	test("each command sees the changes before it, and none after it", async () => {
		const pi = await start({ files });
		const results = await pi.run("Go.", [[CAT, CHANGE, CAT, write("a.txt", "three\n"), CAT]]);
		expect(results.filter(({ tool }) => tool === "bash").map(({ text }) => text)).toEqual([
			"one\n",
			"two\n",
			"three\n",
		]);
		expect(promises(pi)).toBe(1);
		expect(pi.notices).toEqual([]);
	});

	test("another extension's gate sees every call, and a reply that only reads stays parallel", async () => {
		const log = [];
		const pi = await start({ files, after: [watching(log)] });
		await pi.run("Go.", [[CHANGE, CAT]]);
		expect(log.splice(0)).toEqual(["gate edit", "end edit", "gate bash", "end bash"]);
		await pi.run("Go.", [[["read", { path: "a.txt" }], CAT]]);
		expect(log.slice(0, 2)).toEqual(["gate read", "gate bash"]);
	});

	test("holds after a reload, and when a tool is registered just before a turn", async () => {
		const log = [];
		const registering = (api) => api.on("turn_start", () => api.registerTool({ ...otherEdit, name: "other" }));
		const pi = await start({ files, before: [registering], after: [watching(log)] });
		await pi.session.reload();
		await pi.run("Go.", [
			[CHANGE, CAT],
			[write("a.txt", ""), CAT],
		]);
		expect(log.map((line) => line.split(" ")[0])).toEqual(Array(4).fill(["gate", "end"]).flat());
	});

	test("holds, and is promised, when bulk_read is not among the tools", async () => {
		const pi = await start({ files, tools: ["bash", "edit"] });
		const [before] = await pi.run("Go.", [[bash("sleep 0.2; cat a.txt"), CHANGE]]);
		expect(before.text).toBe("one\n");
		expect(promises(pi)).toBe(1);
	});

	test("edit and write stay pi's own, and one that is inactive stays so", async () => {
		const pi = await start({ files });
		pi.session.setActiveToolsByName(["bash", "edit", "bulk_read"]);
		const [result] = await pi.run("Go.", [[write("a.txt", "")]]);
		expect(result.text).toBe("Tool write not found");
		const changing = pi.session.getAllTools().filter(({ name }) => name === "edit" || name === "write");
		expect(changing.map(({ sourceInfo }) => sourceInfo.path)).toEqual(["builtin:edit", "builtin:write"]);
	});

	test("nothing is promised without edit and write", async () => {
		const pi = await start({ tools: ["read", "bash", "bulk_read"] });
		await pi.run("Hello.", ["Hello."]);
		expect(promises(pi)).toBe(0);
	});

	test.for(["BULK_READ_ORDER=0", "BULK_READ_OFF=1"])("%s leaves pi as it is", async (setting) => {
		vi.stubEnv(...setting.split("="));
		const pi = await start({ files });
		const [failed, command] = await pi.run("Go.", [[edit("a.txt", ["one!"]), CAT]]);
		expect(failed.text).not.toContain("nearest");
		expect(command.text).toBe("one\n");
		expect(promises(pi)).toBe(0);
	});
});

describe.for(["before", "after"])("another extension's edit, loaded %s ours", (place) => {
	test.for([
		["as it loads", (api) => api.registerTool(otherEdit)],
		["when the session starts", (api) => api.on("session_start", () => api.registerTool(otherEdit))],
	])("wins when it is registered %s, and nothing is promised", async ([, extension]) => {
		const pi = await start({ files, [place]: [extension] });
		expect((await pi.call(CHANGE)).text).toBe("theirs");
		expect(promises(pi)).toBe(0);
	});

	test("wins when a command registers it later", async () => {
		const extension = (api) => api.registerCommand("remote", { handler: async () => api.registerTool(otherEdit) });
		const pi = await start({ files, [place]: [extension] });
		await pi.call(CHANGE);
		await pi.command("/remote");
		expect((await pi.call(CHANGE)).text).toBe("theirs");
		expect(pi.requests.at(-1).findLast(({ sections }) => sections?.rules).sections.rules).not.toContain("in order");
	});
});

describe("after a failure", () => {
	test("of an edit, later commands do not run and say why, and later changes and the next reply do", async () => {
		const pi = await start({ files });
		const reply = [CAT, edit("a.txt", ["absent"]), bash("echo ran > a.txt"), write("b.txt", "b")];
		const results = await pi.run("Go.", [reply, [CAT]]);
		expect(results.map(({ isError }) => isError)).toEqual([false, true, true, false, false]);
		expect(results[2].text).toBe("Not run, because the edit of a.txt before it failed.");
		expect(results[4].text).toBe("one\n");
	});

	test("of a command, everything else runs", async () => {
		const pi = await start({ files });
		const results = await pi.run("Go.", [[bash("exit 1"), CHANGE, CAT]]);
		expect(results.at(-1).text).toBe("two\n");
	});
});

describe("the write guard, in a reply that runs in order,", () => {
	const outlined = async () => {
		const pi = await start({ files: { "a.ts": functions(40) } });
		await pi.call(bulk(["a.ts"], { mode: "outline" }));
		return pi;
	};

	test("does not count a read of the same reply, and its refusal stops the commands after it", async () => {
		const pi = await outlined();
		const [, refusal, command] = await pi.run("Go.", [
			[["read", { path: "a.ts" }], write("a.ts", ""), bash("rm a.ts")],
		]);
		expect(refusal.text).toMatch(/^Not written: you have seen only the outline/);
		expect(command.text).toBe("Not run, because the write of a.ts before it failed.");
		expect(pi.read("a.ts")).toBe(functions(40));
	});

	test("follows a file that an earlier call has moved, also when another file has taken its place", async () => {
		const pi = await outlined();
		pi.write({ "c.ts": "other\n" });
		await pi.run("Go.", [[bash("mv a.ts b.ts"), bash("cp c.ts a.ts"), write("b.ts", "")]]);
		expect(pi.read("b.ts")).toBe(functions(40));
	});
});

describe("a failed edit", () => {
	const SOURCE =
		"import x;\n\nfunction total(items) {\n\t// In cents.\n\treturn sum(items, TOKEN);\n}\n\nfunction count() {\n\treturn 1;\n}\n";
	const MISREMEMBERED = edit("a.js", ["function total(items) {\n  return sum(items, TOKEN);"]);
	const added = ({ text }) => text.split("\n").slice(1).join("\n");

	test.for([SOURCE, `\uFEFF${SOURCE.replaceAll("\n", "\r\n")}`])(
		"shows the nearest text, which edit then matches",
		async (source) => {
			const pi = await start({ files: { "a.js": source } });
			const result = await pi.call(MISREMEMBERED);
			const nearest = "function total(items) {\n\t// In cents.\n\treturn sum(items, TOKEN);\n}";
			expect(result).toMatchObject({ isError: true, text: expect.stringMatching(/^Could not find/) });
			expect(added(result)).toBe(`[nearest to oldText · lines 3-6]\n${nearest}`);
			expect((await pi.call(edit("a.js", [nearest]))).isError).toBe(false);
		},
	);

	test("explains each edit that is at fault, and shows where a repeated text occurs", async () => {
		const pi = await start({ files: { "a.js": SOURCE } });
		const { text } = await pi.call(edit("a.js", ["import x;"], ["function count( ) {"], ["return"]));
		expect(text.split("\n").filter((line) => /^\[|^None/.test(line))).toEqual([
			"None of the edits was made.",
			"[nearest to edits[1] · lines 8-9]",
			"[edits[2] occurs here · lines 3-10]",
		]);
	});

	test("takes typographic quotes, dashes and spaces for plain ones, as edit does", async () => {
		const pi = await start({ files: { "a.md": 'It’s a\u00A0fine day – “yes”.\n\nSay “hi”.\nSay "hi".\n' } });
		const { text } = await pi.call(edit("a.md", ['It\'s a fine day - "yes".'], ['Say "hi".']));
		expect(text.split("\n").filter((line) => line.startsWith("["))).toEqual(["[edits[1] occurs here · lines 1-4]"]);
		expect(text).toContain("Say “hi”.");
	});

	test("shows only what read delivers", async () => {
		const redacting = (api) =>
			api.on("tool_result", ({ toolName, content }) =>
				toolName === "read"
					? { content: [{ type: "text", text: content[0].text.replace("In cents", "***") }] }
					: undefined,
			);
		const blocking = (api) => api.on("tool_call", ({ toolName }) => ({ block: toolName === "read" }));
		const resultWith = async (options) => (await start({ files: { "a.js": SOURCE }, ...options })).call(MISREMEMBERED);
		expect(added(await resultWith({ after: [redacting] }))).toContain("\t// ***.\n");
		expect(added(await resultWith({ after: [blocking] }))).toBe("");
		expect(added(await resultWith({ tools: ["edit", "bulk_read"] }))).toBe("");
	});

	test("keeps pi's error alone for a missing file, or a text like nothing in the file", async () => {
		const pi = await start({ files: { "a.js": SOURCE } });
		const results = await pi.run("Go.", [[edit("gone.js", ["a"]), edit("a.js", ["SELECT name FROM users"])]]);
		expect(results.map(added)).toEqual(["", ""]);
		expect(pi.notices).toEqual([]);
	});
});
