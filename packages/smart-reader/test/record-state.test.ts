// The line that ends the record says only what is true of the files and of the last failure.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createCodemodeExtension, createReadToolDefinition } from "@earendil-works/pi-coding-agent";
import { expect, test } from "vitest";
import { bash, foldAfter, open } from "./folding-setup.ts";
import { write } from "./setup.ts";

const stateAfter = async (pi, ...calls) => /^\[As of #.*/m.exec(await foldAfter(pi, ...calls))[0];
const filesIn = (state) => /Files changed: (.*?\))(?:\. [A-Z]|\]$)/.exec(state)?.[1];
const edit = (oldText, newText) => ["edit", { path: "n.txt", edits: [{ oldText, newText }] }];

test.for([
	["cd sub && rm a.txt", "a.txt (new, #1), sub/a.txt (deleted, #2)"],
	["git add a.txt && git rm --cached a.txt", "a.txt (new, #1)"],
	["echo 'later: rm a.txt'", "a.txt (new, #1)"],
	["false && rm a.txt; true", "a.txt (new, #1)"],
	["rm a.txt && cat > a.txt <<EOF\nagain\nEOF", "a.txt (new, #2)"],
	["mv a.txt b.txt", "b.txt (new, #2), a.txt (deleted, #2)"],
	["mkdir d && mv -t d a.txt", "d/ (new, #2), d/a.txt (new, #2), a.txt (deleted, #2)"],
	["rm a.*t", "a.txt (#1, gone since)"],
	["sed -E -i.bak s/old/new/ sub/a.txt", "a.txt (new, #1), sub/a.txt (#2)"],
	["cat > Makefile <<EOF\nall:\nEOF", "a.txt (new, #1), Makefile (new, #2)"],
	[`node <<'EOF'\nrequire("fs").appendFileSync("sub/a.txt", "x")\nEOF`, "a.txt (new, #1), sub/a.txt (#2)"],
	["echo '*** Begin Patch\n*** Delete File: a.txt\n*** End Patch'", "a.txt (new, #1)"],
])("after %j the files are: %s", async ([command, files]) => {
	const pi = await open({ files: { "sub/a.txt": "old\n" } });
	execFileSync("git", ["init", "-q"], { cwd: pi.cwd });
	const record = await foldAfter(pi, write("./a.txt", "one\n"), bash(command));
	expect(filesIn(/^\[As of #.*/m.exec(record)[0])).toBe(files);
	expect(record).toContain(`#2 bash ${command.split("\n")[0]}`);
});

test.for([
	"sort -o a.ts a.ts",
	"uniq a.ts out",
	`awk '{print > "out"}' a.ts`,
	"sed -n 'w out' a.ts",
	"git diff --no-index --output=out a.ts b.ts",
	"find . -name a.ts -fprint out",
])("%s is not taken for a look-up", async (command) => {
	expect(await stateAfter(await open(), bash(command))).toContain("may have changed files");
});

test("a file is the same by ~, by a URL and by its full path", async () => {
	const pi = await open();
	const path = join(pi.home, "notes.txt");
	const state = await stateAfter(pi, write("~/notes.txt", "a"), write(`file://${path}`, "b"));
	expect(filesIn(state)).toBe(`${path} (new, #2)`);
});

test("a removed folder takes its files off the list", async () => {
	const state = await stateAfter(await open(), write("t/a.txt", "a"), write("t/b.txt", "b"), bash("rm -rf t"));
	expect(filesIn(state)).toBe("t/ (deleted, #3)");
});

test("it says that nothing changed only when no call could have changed anything", async () => {
	expect(await stateAfter(await open(), bash("cat a.ts | wc -l"))).toBe("[As of #2. No call changed a file]");
	expect(await stateAfter(await open(), bash("sed -i.bak s/x/y/ a.t?"))).toBe(
		"[As of #2. Commands that can change things: #1 sed -i. Commands and other tools may have changed files that are not listed here]",
	);
});

test("where read is not local, a removal is a doubt and not a fact", async () => {
	const remoteRead = (api) => api.registerTool(createReadToolDefinition("."));
	const state = await stateAfter(await open({ before: [remoteRead] }), write("t/a.txt", "a"), bash("rm -rf t"));
	expect(filesIn(state)).toBe("t/a.txt (#1, maybe removed by #2)");
});

test.for([
	["edit", "path"],
	["replace", "file"],
])("another extension's %s tool is seen to change its file", async ([name, key]) => {
	async function execute(_id, args, _signal, _onUpdate, { cwd }) {
		writeFileSync(join(cwd, args[key]), `${readFileSync(join(cwd, args[key]))}${args.text}`);
		return { content: [{ type: "text", text: "Edited." }] };
	}
	const parameters = { type: "object", properties: {} };
	const other = (api) => api.registerTool({ name, label: name, description: name, parameters, execute });
	const pi = await open({ before: [other], more: [name], files: { "n.txt": "one\n" } });
	expect(filesIn(await stateAfter(pi, [name, { [key]: "n.txt", line: 2, text: "TWO" }]))).toBe("n.txt (#1)");
});

test("a script's large write is listed", async () => {
	const pi = await open({ before: [createCodemodeExtension()], more: ["codemode"] });
	const code = 'await tools.write({ path: "big" + ".txt", content: "x".repeat(20000) });';
	expect(filesIn(await stateAfter(pi, ["codemode", { code }]))).toBe("big.txt (new, #1)");
});

test.for([
	["another edit of the file is no repeat", [edit("none", "ONE"), edit("two", "TWO")], "#1"],
	["the same change is", [edit("none", "ONE"), edit("one", "ONE")], "#1, repeated as #2 with no failure shown"],
	["a log and an empty search are no failures", [bash("sh fail.sh"), bash("cat old.log"), bash("grep x n.txt")], "#1"],
	["a filter hides the exit code", [bash("sh fail.sh 2>&1 | tail -5")], "#1, going by its output"],
])("the last failure: %s", async ([, calls, expected]) => {
	const files = { "n.txt": "one\ntwo\n", "old.log": "ERROR: 3 failed\n", "fail.sh": "echo '1 failed'; exit 1" };
	expect(/Last failure: (.*)\]$/.exec(await stateAfter(await open({ files }), ...calls))[1]).toBe(expected);
});

test("a crash stays in the entry, among other failures and behind a filter", async () => {
	const lines = [...Array.from({ length: 9 }, (_, n) => `ERROR in case ${n}`), "Segmentation fault (core dumped)"];
	const pi = await open({ files: { "run.sh": `echo '${lines.join("\n")}'; seq 20` } });
	const record = await foldAfter(pi, bash("sh run.sh 2>&1 | tail -40"));
	expect(record).toContain("Segmentation fault");
	expect(record).toContain("Last failure: #1, going by its output");
});
