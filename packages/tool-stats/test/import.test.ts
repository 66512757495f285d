import { mkdirSync, readdirSync, rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { SessionManager } from "@earendil-works/pi-coding-agent";
import { createScratch, runPi, skill } from "@pi-lean/tooling/testing";
import { expect, test } from "vitest";
import { ago, BUILT, DAY, jsonLines, logOf, recordsIn, reportOf, start, usesIn } from "./setup.ts";

const agentFiles = { "skills/x/SKILL.md": skill("x"), "skills/idle/SKILL.md": skill("idle") };
const BASH = ["bash", { command: "true" }];
const doImport = async (pi) => (await pi.command("/tool-stats import"))[0].text;

/** A session file in pi's first format, whose entries have no ids. */
function oldSession(id, timestamp, results) {
	const entry = (message) => ({
		type: "message",
		timestamp,
		message: { ...message, timestamp: Date.parse(timestamp) },
	});
	return jsonLines([
		{ type: "session", id, timestamp, cwd: "/elsewhere" },
		...results.flatMap(([toolName, isError]) => [
			entry({ role: "assistant", content: [{ type: "toolCall", id: "call_0", name: toolName, arguments: {} }] }),
			entry({
				role: "toolResult",
				toolCallId: "call_0",
				toolName,
				isError,
				content: [{ type: "text", text: "a\u2028b" }],
			}),
		]),
	]);
}

test("it gives what the live log gave, and twice, forks, clones and overlap add nothing", async () => {
	const guard = (pi) => pi.on("tool_call", ({ toolName }) => (toolName === "write" ? { block: true } : undefined));
	const pi = await start({ agentFiles, after: [guard] });
	await pi.run("/skill:x", [
		[BASH],
		[["read", { path: "../agent/skills/x/SKILL.md" }]],
		[["write", { path: "a", content: "" }]],
	]);
	const live = usesIn(pi);
	const { sessionFile, sessionManager } = pi.session;
	SessionManager.open(sessionFile).createBranchedSession(sessionManager.getLeafId());
	SessionManager.forkFrom(sessionFile, pi.home, join(pi.agentDir, "sessions/other"));
	const before = pi.read(logOf(pi));
	expect(await doImport(pi)).toContain("Imported 0 uses from 3 session files");
	expect(pi.read(logOf(pi))).toBe(before);

	rmSync(logOf(pi));
	expect(await doImport(pi)).toContain("Imported 5 uses");
	expect(await doImport(pi)).toContain("Imported 0 uses");
	expect(usesIn(pi)).toEqual(live);
	expect(recordsIn(pi).filter(({ kind }) => kind === "offer")).toHaveLength(1);
});

test("an old file gives a plain count of its results, and bad files and lines are named", async () => {
	const results = [
		["bash", false],
		["bash", true],
		["bash", false],
		["edit", false],
	];
	const files = {
		"sessions/--a--/1.jsonl": `${oldSession("one", ago(3), results)}{"type":"message"}\n{"torn`,
		"sessions/--a--/2.jsonl": oldSession("two", ago(2), results),
		"sessions/--a--/3.jsonl": "not a session\n",
	};
	const pi = await start({ agentFiles: files });
	expect(await doImport(pi)).toMatch(
		/8 uses from 2 session files. Not understood: 2 lines. Passed over 1 file, such as .*3.jsonl/,
	);
	expect((await reportOf(pi)).of("tool", "bash")).toMatchObject({ uses: 6, errors: 2, blocked: 0 });
	for (const [path, text] of Object.entries(files)) expect(pi.read(join(pi.agentDir, path))).toBe(text);
});

test("what the sessions offered makes advice possible on the first day, also on a skill since removed", async () => {
	const pi = await start({ agentFiles });
	await pi.call(["read", { path: "../agent/skills/x/SKILL.md" }]);
	const text = pi.read(pi.session.sessionFile);
	for (let n = 1; n <= 10; n++) {
		const shifted = text
			.replaceAll(pi.session.sessionId, `s${n}`)
			.replace(/"timestamp":"[^"]+"/g, `"timestamp":"${ago(2 * n)}"`)
			.replace(/"timestamp":\d+/g, `"timestamp":${Date.now() - 2 * n * DAY}`);
		pi.write({ [join(pi.agentDir, `sessions/--p--/${n}.jsonl`)]: shifted });
	}
	rmSync(join(pi.agentDir, "skills/x"), { recursive: true });
	rmSync(logOf(pi));
	await pi.session.reload();
	await doImport(pi);
	const { of } = await reportOf(pi);
	expect([of("skill", "idle").verdict, of("tool", "write").verdict]).toEqual(["unused", "unused"]);
	expect(of("skill", "x")).toMatchObject({ uses: 11, verdict: "removed" });
});

const startWithOneUse = () =>
	start({ agentFiles: { "sessions/a/1.jsonl": oldSession("one", ago(3), [["bash", false]]) } });

test("two imports at once count nothing twice, whichever reaches the lock first", async () => {
	const pi = await startWithOneUse();
	await Promise.all([doImport(pi), doImport(pi)]);
	expect(pi.notices.filter(({ text }) => text.includes("Imported 1 use"))).toHaveLength(1);
	expect(usesIn(pi)).toEqual(["tool bash"]);
});

test("an import is refused while another holds the lock, and takes over a dead one's", async () => {
	const pi = await startWithOneUse();
	const lock = `${logOf(pi)}.lock`;
	const renewLockAt = (time) => utimesSync(lock, new Date(time), new Date(time));
	mkdirSync(lock);
	// A time in the future keeps it fresh, however slow the machine is.
	renewLockAt(Date.now() + DAY);
	expect(await doImport(pi)).toContain("another import is running");
	// As a process that was killed a minute ago leaves it.
	renewLockAt(Date.now() - 60_000);
	expect(await doImport(pi)).toContain("Imported 1 use");
	expect(usesIn(pi)).toEqual(["tool bash"]);
	expect(readdirSync(pi.agentDir).filter((name) => name.startsWith("tool-stats"))).toEqual(["tool-stats.jsonl"]);
});

test("it shows its progress, and finds a session folder of the user's own", async () => {
	const scratch = createScratch({ "mine/1.jsonl": oldSession("one", ago(3), [["bash", false]]) });
	const { stderr } = await runPi(scratch, ["-e", BUILT, "--session-dir", "mine", "-p", "/tool-stats import"], {
		turns: [],
	});
	expect(stderr).toMatch(/importing 1\/1\n.*Imported 1 use/);
});

test("it says when pi stored only part of a result's nested calls", async () => {
	const loops = (api) =>
		api.registerTool({
			name: "loop",
			description: "Reads often.",
			parameters: { type: "object" },
			async execute(_id, _args, _signal, _update, ctx) {
				for (let n = 0; n < 260; n++) await ctx.executeTool("read", { path: "a" });
				return { content: [] };
			},
		});
	const pi = await start({ files: { a: "a" }, after: [loops] });
	await pi.call(["loop", {}]);
	rmSync(logOf(pi));
	expect(await doImport(pi)).toMatch(/Imported 257 uses .* In 1 result, pi stored only the first 256 nested calls/);
});
