// The built pi-smart-reader and pi-tool-stats in the children of the real pi-subagents.
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { MODELS, serve } from "../../packages/smart-reader/test/strict-server.ts";
import { PATIENCE_MS } from "../src/harness/patience.ts";
import { createScratch, REPO_ROOT, runPi } from "../src/harness/vitest.ts";
import { installPackages } from "../test/install-pi.ts";

const CHILDREN = ["alpha", "beta", "gamma"];
const NOTES = 12;
/** The server reports this many for each reply. */
const OUTPUT_TOKENS = 20;

const notes = (child, number) =>
	Array.from({ length: 200 }, (_, row) => `row ${row} of ${child}'s notes ${number}\n`).join("");
const source = (child) =>
	Array.from(
		{ length: 40 },
		(_, n) => `export function ${child}${n}() {\n${`\twork("${child}'s body");\n`.repeat(15)}}\n`,
	).join("");
const filesOf = (child) => [
	[`${child}.ts`, source(child)],
	...Array.from({ length: NOTES }, (_, number) => [`${child}-${number}.txt`, notes(child, number)]),
];

/** Each child reads its files, repeats the record's first call, and recalls its second call. */
function playChildren(server) {
	const requests = Object.fromEntries(CHILDREN.map((child) => [child, []]));
	server.otherwise = ({ messages }) => {
		const child =
			JSON.stringify(messages[0]).includes("<active_agent") && /Survey (\w+)/.exec(JSON.stringify(messages))[1];
		if (!child) return "Done.";
		const step = requests[child].push(messages) - 1;
		const { name, arguments: args } = messages.find(({ tool_calls }) => tool_calls)?.tool_calls[0].function ?? {};
		const reads = filesOf(child).map(([path]) => ["read", { path }]);
		return (
			[...reads, [name, JSON.parse(args ?? "{}")], ["read", { path: "smart_recall:2" }]][step] ??
			`${child} is surveyed.`
		);
	};
	return requests;
}

function expectOutlineAndFolds(child, requests) {
	const resultOf = (step) => requests[step + 1].findLast(({ role }) => role === "tool").content;
	expect(resultOf(0)).toContain(`${child}39()`);
	expect(resultOf(0)).not.toContain(`${child}'s body`);
	const folded = requests[NOTES + 1];
	expect(JSON.stringify(folded)).not.toContain(`row 100 of ${child}'s notes 0`);
	expect(resultOf(NOTES + 1)).toBe(folded.find(({ role }) => role === "tool").content);
	expect(resultOf(NOTES + 2)).toContain(notes(child, 0).trim());
	for (const other of CHILDREN.filter((name) => name !== child)) expect(JSON.stringify(requests)).not.toContain(other);
}

test("pi-subagents' children get outlines and folds, in the background and side by side in the foreground", async () => {
	const server = await serve(MODELS.completions);
	const requests = playChildren(server);
	const scratch = createScratch({
		...Object.fromEntries(CHILDREN.flatMap(filesOf)),
		"flows/two.js": `return runs.all(["beta", "gamma"].map((key) => ({ key, agent: "reviewer", task: "Survey " + key })));`,
	});
	const packages = [
		join(installPackages("--legacy-peer-deps", "pi-subagents@0.88.1"), "pi-subagents"),
		join(REPO_ROOT, "packages/smart-reader"),
	];
	scratch.write({
		[join(scratch.agentDir, "models.json")]: server.modelsFile,
		[join(scratch.agentDir, "settings.json")]: JSON.stringify({
			packages,
			defaultProvider: "strict",
			defaultModel: "local",
		}),
		[join(scratch.agentDir, "pi-smart-reader/config.json")]: '{"foldAtTokens": 16000}',
	});
	const env = { TMPDIR: createScratch().cwd };

	server.script = [["subagent", { agent: "reviewer", task: "Survey alpha", async: true }]];
	await runPi(scratch, ["-p", "Delegate."], { env });
	await vi.waitFor(() => expect(requests.alpha.length).toBeGreaterThan(NOTES + 3), PATIENCE_MS);
	expectOutlineAndFolds("alpha", requests.alpha);

	await runPi(scratch, ["-p", "/smart-reader sub-agents on"], { env });
	server.script = [["subagent", { workflow: "flows/two.js", async: false }]];
	await runPi(scratch, ["-p", "Delegate."], { env });
	expectOutlineAndFolds("beta", requests.beta);
	expectOutlineAndFolds("gamma", requests.gamma);
	expect(server.refusals).toEqual([]);
});

test("a session's cap stops pi-subagents' foreground child, whose payments count once", async () => {
	// Every request costs the same dollar, for its output.
	const server = await serve({
		...MODELS.completions,
		cost: { input: 0, output: 1e6 / OUTPUT_TOKENS, cacheRead: 0, cacheWrite: 0 },
	});
	const scratch = createScratch({ "a.txt": "Notes." });
	const packages = [
		join(installPackages("--legacy-peer-deps", "pi-subagents@0.88.1"), "pi-subagents"),
		join(REPO_ROOT, "packages/tool-stats"),
	];
	scratch.write({
		[join(scratch.agentDir, "models.json")]: server.modelsFile,
		[join(scratch.agentDir, "settings.json")]: JSON.stringify({
			packages,
			defaultProvider: "strict",
			defaultModel: "local",
		}),
	});
	const env = { TMPDIR: createScratch().cwd };
	const { stderr } = await runPi(scratch, ["-p", "/tool-stats budget 5 session", "/tool-stats budget 99"], { env });
	await runPi(scratch, ["-p", /\/tool-stats budget sub-agents on/.exec(stderr)[0]], { env });

	const reads = Array.from({ length: 12 }, (_, offset) => ["read", { path: "a.txt", limit: offset + 1 }]);
	server.script = [["subagent", { agent: "reviewer", task: "Survey", async: false }], ...reads];
	const stopped = await runPi(scratch, ["-p", "Delegate."], { env }).catch((error) => error);
	expect(stopped.stderr).toContain("stopped before the next request: $5.00 spent this session");
	expect(server.requests).toHaveLength(5);
	expect((await runPi(scratch, ["-p", "/tool-stats budget"], { env })).stderr).toContain("$5.00 spent today");
});
