// The write guard's rule, with each reader alone and with both: what pi-lean kept from the model is not overwritten.
import { cpSync, linkSync, renameSync } from "node:fs";
import { join } from "node:path";
import { createCodemodeExtension, SessionManager } from "@earendil-works/pi-coding-agent";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { printedCalls, REPO_ROOT, startPi } from "../src/harness/vitest.ts";

const fn = (name) =>
	`export function ${name}(input) {\n${Array.from({ length: 9 }, (_, n) => `  input = step(input, "${name} ${n}");\n`).join("")}}\n\n`;
const functions = (from, to) => Array.from({ length: to - from }, (_, n) => fn(`f${from + n}`)).join("");
const LONG = functions(0, 40);
const LOG = Array.from({ length: 1600 }, (_, n) => `step ${n} passed\n`).join("");

const start = (names = ["smart-reader", "bulk-read"], options = {}) =>
	startPi({
		packages: names.map((name) => join(REPO_ROOT, "packages", name)),
		files: { "a.js": LONG, "a.log": LOG },
		...options,
	});
const read = (path, more) => ["read", { path, ...more }];
const bulk = (path, more) => ["bulk_read", { paths: [path], ...more }];
const bash = (command) => ["bash", { command }];
const edit = (path, oldText, newText) => ["edit", { path, edits: [{ oldText, newText }] }];
const inTurn = (pi, ...calls) =>
	pi.run(
		"Work.",
		calls.map((call) => [call]),
	);

/** The refusal of a write over `path`, or nothing if it went through. */
async function refusalOf(pi, path = "a.js") {
	const [before, content] = [pi.read(path), `// written ${pi.requests.length}\n`];
	const { isError, text } = await pi.call(["write", { path, content }]);
	expect(pi.read(path)).toBe(isError ? before : content);
	return isError ? text : undefined;
}

describe.for([["smart-reader"], ["bulk-read"]])("with %s, a command", ([name]) => {
	async function afterOutline() {
		const pi = await start([name]);
		const { text } = await pi.call(name === "bulk-read" ? bulk("a.js", { mode: "outline" }) : read("a.js"));
		return { pi, outline: text };
	}

	test("that would replace a withheld file is refused, and passes when it is repeated", async () => {
		const { pi } = await afterOutline();
		const commands = [
			"cat > a.js <<EOF\nlost\nEOF",
			"echo lost | tee a.js",
			"mkdir -p sub && cd sub && printf lost >| ../a.js",
			'f=a.js; { echo lost; } > "$f"',
			"bash -c 'echo lost > a.js'",
			"cat > new.js <<EOF\nlost\nEOF\nmv new.js a.js",
			"mv a.js b.js && echo lost > b.js",
			"> a.js",
			'cat > "$PWD/a.js" <<EOF\nlost\nEOF',
			'cd "$(git rev-parse --show-toplevel || pwd)" && echo lost > ./a.js',
			"echo lost | tee $(pwd)/a.js",
			"pushd /; popd; echo lost > a.js",
		];
		for (const { text } of await inTurn(pi, ...commands.map(bash)))
			expect(text).toMatch(/^Not run: you have seen only the outline of [ab]\.js.*repeat this command unchanged/s);
		expect(pi.read("a.js")).toBe(LONG);
		await pi.call(bash(commands[0]));
		expect(pi.read("a.js")).toBe("lost\n");
	});

	test("that keeps the file's text runs at once", async () => {
		const { pi } = await afterOutline();
		const commands = [
			"echo '// more' >> a.js",
			"echo '// more' | tee -a a.js",
			"sed s/step/next/ a.js > tmp && mv tmp a.js",
			"echo 'cat > a.js' > note.txt",
			'echo new > "$PWD/data.js"',
			"mv a.js old.js && echo new > a.js",
		];
		expect((await inTurn(pi, ...commands.map(bash))).filter(({ isError }) => isError)).toEqual([]);
	});

	test("never writes an outline's header, however often it is sent", async () => {
		const { pi, outline } = await afterOutline();
		const lines = outline.split("\n").slice(0, 5).join("\n");
		const [replace, viaPython] = [`cat > a.js <<'EOF'\n${lines}\nEOF`, `python3 - <<'EOF'\ntext = """${lines}"""\nEOF`];
		for (const { text } of await inTurn(pi, ...[replace, replace, viaPython].map(bash)))
			expect(text).toMatch(/^Not run: this holds "\[outline of a\.js/);
		expect(pi.read("a.js")).toBe(LONG);
	});
});

test("a log that a command wrote, and a fold took, can be written again", async () => {
	const pi = await start(["smart-reader"]);
	await inTurn(pi, bash("cat a.log > out.log"), read("out.log"), ...Array(6).fill(bash("true")));
	expect((await pi.command("/smart-reader fold"))[0].text).toContain("folded");
	expect((await pi.call(bash("cat a.log > out.log"))).isError).toBe(false);
});

describe("what a script fetched", () => {
	const script = (code) => ["codemode", { code }];
	const printed = ([tool, args]) => script(`text(await tools.${tool}(${JSON.stringify(args)}));`);
	const withScripts = () =>
		start(undefined, {
			extensions: [createCodemodeExtension()],
			tools: ["read", "write", "edit", "codemode", "smart_read", "bulk_read"],
		});

	test.for([
		["smart_read", { path: "a.js", options: { mode: "skeleton" } }],
		["smart_read", { path: "a.js", options: { mode: "symbol", symbol: "f3" } }],
		bulk("a.js:1-20"),
	])("arms the guard, also after a restart: %j", async (call) => {
		const pi = await withScripts();
		expect((await pi.call(printed(call))).text).toContain("function f");
		await pi.restart("resume");
		expect(await refusalOf(pi)).toMatch(/^Not written: you have seen only/);
		await pi.call(read("a.js", { offset: 1 }));
		expect(await refusalOf(pi)).toBeUndefined();
	});

	test("guards against a script's typed text, and not against text that it works out from the file", async () => {
		const pi = await withScripts();
		await pi.call(printed(bulk("a.js", { mode: "outline" })));
		const typed = await pi.call(printed(["write", { path: "a.js", content: 'const a = "lost";\n' }]));
		expect([typed.text, pi.read("a.js")]).toEqual([expect.stringContaining("repeat this script unchanged"), LONG]);
		const code =
			'await tools.write({ path: "a.js", content: (await tools.read({ path: "a.js" })).replace("f0", "g0") });';
		await pi.call(script(code));
		expect(pi.read("a.js")).toBe(LONG.replace("f0", "g0"));
	});
});

describe("a write is refused", () => {
	test("after the file has grown past what read shows, with the call that goes on from there", async () => {
		const pi = await start(undefined, { agentFiles: { "pi-smart-reader/config.json": '{"foldEarly": false}' } });
		await pi.call(read("a.js"));
		pi.write({ "a.js": functions(0, 200) });
		const next = Number(/offset=(\d+)/.exec((await pi.call(read("a.js", { offset: 1 }))).text)[1]);
		const [call] = printedCalls(await refusalOf(pi));
		expect(call[1].offset - next).toBeOneOf([0, 1]);
		await pi.call(call);
		expect(await refusalOf(pi)).toBeUndefined();
	});

	test("when a file that was read and edited has grown, and only its outline was seen since", async () => {
		const pi = await start(undefined, { files: { "a.js": functions(0, 2) } });
		await inTurn(pi, read("a.js"), edit("a.js", "function f0(", "function first("));
		pi.write({ "a.js": pi.read("a.js") + functions(2, 48) });
		await pi.call(["smart_read", { path: "a.js", mode: "skeleton" }]);
		expect(printedCalls(await refusalOf(pi))).toEqual([read("a.js", { offset: 25 })]);
	});

	test.for([
		["a symbol", ["smart_read", { path: "a.js", symbol: "f1" }], "a.js"],
		["a cut text", bulk("a.js", { mode: "full", max_chars: 2000 }), "a.js"],
		["a head and tail", bulk("a.log"), "a.log"],
	])("after only %s, until the printed call has been made", async ([, call, path]) => {
		const pi = await start();
		await pi.call(call);
		const refusal = await refusalOf(pi, path);
		expect(refusal).toContain(`only part of ${path}`);
		await pi.call(printedCalls(refusal)[0]);
		expect(await refusalOf(pi, path)).toBeUndefined();
	});

	test.for([
		["moved", renameSync],
		["linked", linkSync],
	])("when the outlined file was %s, also after an edit under its new name", async ([, rename]) => {
		const pi = await start();
		await pi.call(read("a.js"));
		rename(join(pi.cwd, "a.js"), join(pi.cwd, "b.js"));
		expect(await refusalOf(pi, "b.js")).toContain("only the outline of b.js");
		await pi.call(edit("b.js", "function f0(", "function first("));
		expect(await refusalOf(pi, "b.js")).toBeDefined();
	});

	test.for([
		["the same", LONG],
		["another", LONG + fn("more")],
	])("in a fork of the session in a second checkout, with %s text", async ([, text]) => {
		const first = await start();
		await first.call(bulk("a.js"));
		const prepare = ({ cwd, agentDir }) =>
			cpSync(
				SessionManager.forkFrom(first.session.sessionFile, cwd, agentDir).getSessionFile(),
				join(agentDir, "fork"),
			);
		const second = await start(undefined, { files: { "a.js": text }, prepare, resume: "fork" });
		expect(await refusalOf(second)).toContain("only the outline of a.js");
	});

	test.for([[["bulk-read"]], [["bulk-read", "smart-reader"]], [["smart-reader", "bulk-read"]]])(
		"once with %j",
		async ([names]) => {
			const pi = await start(names);
			const write = ["write", { path: "a.js", content: "short" }];
			const results = await inTurn(pi, bulk("a.js"), write, write);
			expect(results.map(({ isError }) => isError)).toEqual([false, true, false]);
		},
	);

	test("again, when the same write would replace another text than the one it was refused for", async () => {
		const pi = await start();
		const write = ["write", { path: "a.js", content: "short" }];
		await inTurn(pi, read("a.js"), write, write);
		pi.write({ "a.js": functions(50, 100) });
		expect((await inTurn(pi, read("a.js"), write)).at(-1).isError).toBe(true);
		pi.write({ "a.js": functions(50, 101) });
		expect((await inTurn(pi, write, write)).map(({ isError }) => isError)).toEqual([true, false]);
	});

	test("when the outlined file was moved and rewritten, or is moved in the same reply", async () => {
		const pi = await start(undefined, { files: { "a.js": LONG, "c.js": functions(50, 100) } });
		await inTurn(pi, read("a.js"), read("c.js"), bash("sed s/f0/first/ a.js > b.js && rm a.js"));
		expect(await refusalOf(pi, "b.js")).toContain("only the outline of b.js");
		const results = await pi.run("Work.", [[bash("mv c.js d.js"), ["write", { path: "d.js", content: "short" }]]]);
		expect([results[1].isError, pi.read("d.js")]).toEqual([true, functions(50, 100)]);
	});

	test("when the read stands in the same reply, whose result the model has not had", async () => {
		const pi = await start();
		const write = ["write", { path: "a.js", content: "short" }];
		const results = await pi.run("Work.", [[read("a.js")], [read("a.js", { offset: 1 }), write]]);
		expect(results.at(-1).isError).toBe(true);
	});
});

describe("a write passes", () => {
	test.for([
		["cat", [bash("cat a.js")]],
		["cat -n", [bash("cat -n a.js")]],
		["two stretches by sed", [bash("sed -n 1,250p a.js"), bash("sed -n '251,$p' a.js")]],
		["cat and an edit", [bash("cat a.js"), edit("a.js", "function f7(", "function seventh(")]],
	])("after an outline and %s", async ([, calls]) => {
		const pi = await start();
		await inTurn(pi, read("a.js"), ...calls);
		expect(await refusalOf(pi)).toBeUndefined();
	});

	test("when someone else changed the file after the model had all of it", async () => {
		const pi = await start();
		await inTurn(pi, read("a.js"), read("a.js"));
		pi.write({ "a.js": LONG.replaceAll('"', "'") });
		expect(await refusalOf(pi)).toBeUndefined();
	});

	test("over another file of the same name as one that was outlined elsewhere", async () => {
		const pi = await start(undefined, { files: { "a.js": fn("mine"), "../other/a.js": LONG } });
		await pi.call(read("../other/a.js"));
		expect(await refusalOf(pi)).toBeUndefined();
	});
});

describe("our markers", () => {
	test("reach no file, by write or by edit, however often that is tried", async () => {
		const pi = await start();
		const [outline, ends] = (await inTurn(pi, read("a.js"), bulk("a.log"))).map(({ text }) => text);
		const gap = /^\[lines .* not shown.*/m.exec(ends)[0];
		const calls = [outline, outline.slice(outline.indexOf("\n")), gap].flatMap((text) => [
			["write", { path: "new.js", content: text }],
			["write", { path: "new.js", content: text }],
			edit("a.js", "function f0(", `/* ${text} */ function f0(`),
		]);
		for (const { text } of await inTurn(pi, ...calls)) expect(text).toMatch(/^Not written: this holds "\[/);
		expect(pi.read("a.js")).toBe(LONG);
		expect(() => pi.read("new.js")).toThrow("ENOENT");
	});

	test("that a project only mentions, or holds already, do not keep it from being edited", async () => {
		const pi = await start();
		const [header] = (await pi.call(read("a.js"))).text.split("\n");
		const example = "[outline of src/auth.ts · 20 lines · bodies hidden]";
		pi.write({ "notes.md": `${header}\n` });
		const results = await inTurn(
			pi,
			["write", { path: "README.md", content: example }],
			edit("notes.md", header, `${header}\nMore.`),
			["write", { path: "notes.md", content: `${header}\nOther.` }],
		);
		expect(results.map(({ isError }) => isError)).toEqual([false, false, false]);
	});
});

test("over any views, edits, outside changes and writes, no line that we kept back is lost, and no write is refused for nothing", async () => {
	const pi = await start();
	const ACTIONS = [
		"outline",
		"symbol",
		"cut",
		"range",
		"sed",
		"whole",
		"cat",
		"edit",
		"prepend",
		"append",
		"drop",
		"write",
		"write",
	];
	const steps = fc.array(fc.tuple(fc.constantFrom(...ACTIONS), fc.nat(1000)), { minLength: 6, maxLength: 12 });
	/** Every function has these lines, and no other has. They stand for it. */
	const bodyLines = (text) => text.match(/step\(input, "[^"]+"\)/g) ?? [];
	const outcomes = new Set();

	async function play(script) {
		await pi.restart("new");
		let made = 12;
		function fresh(count) {
			made += count;
			return functions(made - count, made);
		}
		pi.write({ "a.js": functions(0, made) });
		const [seen, keptBack] = [new Set(), new Set()];
		for (const [action, choice] of [...script, ["write", 0]]) {
			const text = pi.read("a.js");
			const names = text.match(/(?<=function )\w+/g);
			const [name, first] = [names[choice % names.length], 1 + (choice % (names.length * 12))];
			const views = {
				outline: bulk("a.js", { mode: "outline" }),
				symbol: ["smart_read", { path: "a.js", symbol: name }],
				cut: bulk("a.js", { mode: "full", max_chars: 1000 + choice }),
				range: read("a.js", { offset: first, limit: 80 }),
				sed: bash(`sed -n ${first},+80p a.js`),
				whole: read("a.js", { offset: 1 }),
				cat: bash("cat a.js"),
			};
			if (views[action]) {
				for (const line of bodyLines((await pi.call(views[action])).text)) seen.add(line);
				if (views[action][0].endsWith("_read")) for (const line of bodyLines(text)) keptBack.add(line);
			}
			if (action === "edit") await pi.call(edit("a.js", `function ${name}(`, `function ${name}x(`));
			if (action === "prepend") pi.write({ "a.js": fresh(2) + text });
			if (action === "append") pi.write({ "a.js": text + fresh(2) });
			if (action === "drop" && names.length > 3) pi.write({ "a.js": text.slice(text.indexOf("}\n\n") + 3) });
			if (action !== "write") continue;
			const content = fresh(4);
			const { isError } = await pi.call(["write", { path: "a.js", content }]);
			const unseen = bodyLines(text).filter((line) => !seen.has(line));
			if (unseen.some((line) => keptBack.has(line))) expect(isError).toBe(true);
			if (keptBack.size === 0 || pi.requests.at(-2).some(({ content }) => content[0]?.text === text))
				expect(isError).toBe(false);
			outcomes.add(isError);
			for (const line of bodyLines(content)) seen.add(line);
		}
	}
	await fc.assert(fc.property(steps, play), { seed: 20261226, numRuns: 60 });
	expect(outcomes).toEqual(new Set([true, false]));
});
