import { expect } from "vitest";
import { runPi } from "../src/harness/vitest.ts";

/** Each package's main job: a `call` and what the model is then `sent`, or a `command` and what the user is `told`. */
export const PACKAGES = [
	{
		folder: "smart-reader",
		call: ["read", { path: "long.py" }],
		sent: /^\[outline of long.py · 480 lines.*\n1-12 def step0\(value\)\n/s,
	},
	{
		folder: "bulk-read",
		call: ["bulk_read", { paths: ["*.py", "*.{md,json,toml,yaml}"], mode: "outline" }],
		sent: /\n1-12 def step0\(value\)\n.*\n1 "a": 1\n.*\n1 # Title\n.*\n1 a = 1\n.*\n1 a: 1$/s,
	},
	{ folder: "xray", command: "/xray", told: /^Context of scripted-model, in tokens: [\d,]+ \/ 200,000 · [\d.]+%$/m },
	{ folder: "tool-stats", command: "/tool-stats", told: /^bash +\d+ +1 .* today /m },
	{ folder: "auto-thinking", command: "/auto-thinking", told: /^Last prompt: Rated .+ by builtin/m },
];

const step = (n) => `def step${n}(value):\n${`    value = transform(value, "BODY ${n}")\n`.repeat(11)}`;

export const FILES = {
	"long.py": Array.from({ length: 40 }, (_, n) => step(n)).join(""),
	".pi/pi-auto-thinking/config.json": '{"classifier": "builtin"}',
	"a.json": '{"a": 1}',
	"a.md": "# Title",
	"a.toml": "a = 1",
	"a.yaml": "a: 1",
};

/** Runs pi with what is installed in `scratch`, which must hold FILES. */
export async function expectToWork(scratch, packages, runOptions) {
	const [tools, commands] = [packages.filter(({ call }) => call), packages.filter(({ command }) => command)];
	const calls = [["bash", { command: "echo ok" }], ...tools.map(({ call }) => call)];
	const prompts = ["Look.", ...commands.map(({ command }) => command)];
	const { results, stderr } = await runPi(scratch, ["-p", ...prompts], { ...runOptions, turns: [calls] });
	expect(results.slice(1).map(({ text }) => text)).toEqual(tools.map(({ sent }) => expect.stringMatching(sent)));
	for (const { told } of commands) expect(stderr).toMatch(told);
	expect(stderr).not.toMatch(commands.length > 0 ? /^(Extension error|Warning|Error)/m : /./);
}
