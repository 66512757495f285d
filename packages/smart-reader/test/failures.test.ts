// What goes wrong in the background is said once, and what the package does of its own accord is said too.
import { expect, test } from "vitest";
import {
	bash,
	config,
	foldAfter,
	idle,
	NO_COMPACTION,
	nextRequest,
	open,
	READ_ALL,
	recordIn,
	say,
} from "./folding-setup.ts";
import { MODELS, startOn } from "./strict-server.ts";

const warnings = ({ notices }) => notices.flatMap(({ level, text }) => (level === "warning" ? text : []));

test("a failure of folding is told once", async () => {
	const pi = await open({ agentFiles: config({ exclude: ["{1..9999}"] }) });
	await pi.run("Look.", READ_ALL.slice(0, 3).concat(idle(6)));
	expect(warnings(pi).filter((text) => text.includes("folding failed"))).toEqual([
		expect.stringMatching(/^smart-reader: folding failed: .*"exclude".* Requests may be larger and cost more/),
	]);
});

test.for(["api", "model", "provider", "content", "timestamp"])(
	"a stored reply without %s does not stop folding",
	async (field) => {
		const pi = await open();
		await pi.run("Look.", [...READ_ALL, "Seen."]);
		const { sessionFile } = pi.session;
		const entries = pi.read(sessionFile).trim().split("\n").map(JSON.parse);
		delete entries.findLast(({ message }) => message?.role === "assistant").message[field];
		pi.write({ [sessionFile]: `${entries.map((entry) => JSON.stringify(entry)).join("\n")}\n` });
		await pi.restart("resume");
		expect(await foldAfter(pi, bash("true"))).toContain("#1 read a.ts");
		expect(warnings(pi)).toEqual([]);
	},
);

test("without smart_recall a folded conversation is unfolded", async () => {
	const pi = await open();
	await foldAfter(pi, READ_ALL[0][0]);
	pi.session.setActiveToolsByName(["read"]);
	expect(JSON.stringify(await nextRequest(pi))).toContain("BODY of a0");
	expect(pi.notices.at(-1).text).toMatch(/unfolded ~[\d,]+ tokens, as smart_recall is not active/);
});

test("if it would not fit unfolded, the user is told once", async () => {
	const pi = await open({ contextWindow: 30_000, agentFiles: NO_COMPACTION });
	await pi.run(
		"Look.",
		[...READ_ALL, ...READ_ALL].flatMap((turn) => [turn, ...idle(1)]),
	);
	pi.session.setActiveToolsByName(["read"]);
	await nextRequest(pi);
	expect(recordIn(await nextRequest(pi))).toContain("#1 read a.ts");
	expect(warnings(pi)).toEqual([expect.stringContaining("too long to unfold")]);
});

test("its own compaction is explained, and a follow-up that came meanwhile is answered", async () => {
	let sent = null;
	const sendsFollowUp = (api) =>
		api.on("session_before_compact", async () => {
			sent ??= chat.pi.session.followUp("And the changelog?", undefined, { source: "rpc" });
			await sent;
		});
	const settings = { compaction: { keepRecentTokens: 5000 } };
	const chat = await startOn([{ ...MODELS.completions, contextWindow: 100_000 }], { settings, after: [sendsFollowUp] });
	// Each run is too short for a fold, so the compaction comes at the end of one.
	while (chat.compactions().length === 0) await chat.work(2);
	expect(chat.compactions()).toHaveLength(1);
	expect(JSON.stringify(chat.server.requests.at(-1).messages.at(-1))).toContain("And the changelog?");
	const reason = /compacted the conversation.* because its unfolded history was getting too long/;
	expect(chat.pi.notices.map(({ text }) => text).join("\n")).toMatch(reason);
	expect(await say(chat.pi, "unfold")).toMatch(reason);
	expect(await say(chat.pi, "status")).toMatch(reason);
});
