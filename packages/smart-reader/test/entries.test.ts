// The parts that an entry is made from. Plain data in and out.

import { findChanges } from "@pi-lean/core/commands";
import { emptyConversation } from "@pi-lean/core/session";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { describeCall } from "../src/history/record/entries/describe-call.ts";
import { describeState } from "../src/history/record/entries/describe-state.ts";
import { findDefinitions } from "../src/history/record/entries/find-definitions.ts";
import { failureLinesIn } from "../src/history/record/entries/summarise-output.ts";

function shown(number, tool, args, text = "", isError = false) {
	const content = [{ type: "text", text }];
	return { call: { number, tool, args, result: { message: { content, isError } } }, args, content };
}

test.for([
	["func (s *Store) Get(id int) error {\n\treturn nil\n}\n\nvar x = 1", "0-2 Get, 4-4 x"],
	["class A:\n    def f(self):\n        pass\n\n    async def g(self):\n        pass", "0-5 A, 1-2 f, 4-5 g"],
	["\t\t}\n\t}\n}\npub fn cut(a: u8) {\n\tif (a) {\n\t\tgo(func() {", "3-5 cut"],
	["  private async load(id: string): Promise<void> {\n    return type x;\n  }", "0-2 load"],
])("the definitions in %j", ([text, expected]) => {
	expect(
		findDefinitions(text)
			.map(({ name, first, last }) => `${first}-${last} ${name}`)
			.join(", "),
	).toBe(expected);
});

test("reports of failures are told from code that handles errors", () => {
	const reports = [
		"--- FAIL: TestGet (0.00s)",
		"a.ts(3,1): error TS2304: x",
		"ValueError: bad",
		"Tests: 2 failed, 9 passed",
	];
	const others = ["return fmt.Errorf(err)", "func fail() error {", "12 passed, 0 failed", "throw new Error(x)"];
	expect(failureLinesIn([...reports, ...others].join("\n"))).toEqual(reports);
});

test("a patch gives every path, also from inside a script", () => {
	const patch =
		"*** Begin Patch\n*** Update File: a.go\n@@\n keep this\n-old\n+new\n+more\n*** Add File: b.go\n+x\n*** Delete File: c.go\n*** End Patch";
	for (const [tool, args] of [
		["apply_patch", { input: patch }],
		["bash", { command: `apply_patch <<'EOF'\n${patch}\nEOF` }],
		["exec", { input: `await tools.apply_patch(${JSON.stringify(patch)})` }],
	])
		expect(
			findChanges(tool, args).map(
				({ path, how, added, removed }) => `${path} ${how} +${added.length} -${removed.length}`,
			),
		).toEqual(["a.go changed +2 -1", "b.go created +1 -0", "c.go deleted +0 -0"]);
});

test("a file that a patch moves is gone from its old path", () => {
	const input = "*** Begin Patch\n*** Update File: a.go\n*** Move to: b.go\n@@\n-old\n+new\n*** End Patch";
	expect(findChanges("apply_patch", { input })).toMatchObject([
		{ path: "a.go", how: "deleted" },
		{ path: "b.go", how: "created" },
	]);
});

test.for([
	[`base64 -d <<<${"A".repeat(300_000)} > a.bin`, ["> a.bin"]],
	["git add -A && git commit -m x && git push", ["git commit", "git push"]],
	["cat > notes.md <<'EOF'\nrm the old one\nEOF\ngo mod tidy", ["> notes.md", "go mod tidy"]],
	["make 2>&1 > /dev/null; git log; git merge-base a b; node -e 'x => y.z'", []],
])("the side effects of command %#", ([command, effects]) => {
	const state = describeState(emptyConversation(), [shown(1, "bash", { command })]);
	expect(/change things: #1 (.*?)\. [A-Z]/.exec(state)?.[1].split(" + ") ?? []).toEqual(effects);
});

test("the last line knows files that were removed, commands that failed, and a failure that was made good", () => {
	const calls = [
		shown(1, "write", { path: "a.go", content: "x" }),
		shown(2, "bash", { command: "git push" }, "denied", true),
		shown(3, "bash", { command: "rm ./a.go" }),
		shown(4, "bash", { command: "git push" }),
	];
	expect(describeState(emptyConversation(), calls)).toBe(
		"[As of #4. Files changed: a.go (#1, maybe removed by #3). Commands that can change things: #2 git push (failed), #3 rm, #4 git push. Commands and other tools may have changed files that are not listed here. Last failure: #2, repeated as #4 with no failure shown]",
	);
});

test("whatever a call holds, its entry is well-formed, of bounded length, and cannot pass for two", async () => {
	const text = fc
		.tuple(fc.string({ unit: "binary" }), fc.constantFrom("", "\n", "\nerror: x\n", "a:1:"), fc.nat(300))
		.map(([part, joint, times]) => (part + joint).repeat(times));
	const args = fc.oneof(
		fc.record({ command: text }),
		fc.record({ path: text, offset: fc.jsonValue() }),
		fc.record({ path: text, content: text }),
		fc.dictionary(fc.string(), fc.jsonValue()),
	);
	const property = fc.property(
		fc.constantFrom("bash", "read", "write", "grep", "other"),
		args,
		text,
		fc.boolean(),
		(...call) => {
			const entry = describeCall(shown(1, ...call), ".");
			expect([/\n#\d|\n\[|[\r\u2028\u2029\u0085]/.test(entry), entry.isWellFormed(), entry.length < 12_000]).toEqual([
				false,
				true,
				true,
			]);
		},
	);
	await fc.assert(property, { seed: 20261226, numRuns: 300 });
});
