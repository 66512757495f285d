// The model of the conversation, against pi's own session manager.
import { fauxAssistantMessage, fauxToolCall } from "@earendil-works/pi-ai";
import { SessionManager } from "@earendil-works/pi-coding-agent";
import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { conversationOf, projectedResult, sightOf } from "../src/session/index.ts";

const text = (words) => [{ type: "text", text: words }];

/** Every reply uses the same call ids, as some servers do. Returns the entries of the results. */
function addTurn(session, ...results) {
	const calls = results.map((_, n) => fauxToolCall("bash", { command: `step ${n}` }, { id: `call_${n}` }));
	session.appendMessage(fauxAssistantMessage(calls, { stopReason: "toolUse" }));
	return results.map((words, n) =>
		session.appendMessage({ role: "toolResult", toolCallId: `call_${n}`, toolName: "bash", content: text(words) }),
	);
}

test("calls are numbered over the branch, and each has its own result though ids repeat", () => {
	const session = SessionManager.inMemory();
	addTurn(session, "a", "b");
	addTurn(session, "c");
	const { calls } = conversationOf(session);
	expect(calls.map(({ number, reply, result }) => [number, reply.number, result.message.content[0].text])).toEqual([
		[1, 1, "a"],
		[2, 1, "b"],
		[3, 2, "c"],
	]);
});

test("a result is whole until an edit, a fold or a compaction takes it", () => {
	const session = SessionManager.inMemory();
	addTurn(session, "old");
	const prompt = session.appendMessage({ role: "user", content: "Go on." });
	const [, edited, folded] = addTurn(session, "kept", "edited", "folded");
	session.appendContextEdit(edited, null);
	session.appendContextEdit(folded, { content: "A note." });
	session.appendCustomEntry("pi-smart-reader/fold", { version: 1, results: [{ id: folded, tokens: 1 }], resent: 0 });
	session.appendCompaction("A summary.", prompt, 0);
	const conversation = conversationOf(session);
	const sights = conversation.calls.map((call) => sightOf(conversation, call));
	expect(sights).toEqual(["compacted", "whole", "edited", "folded"]);
});

test("only new entries are visited", () => {
	const session = SessionManager.inMemory();
	for (let turn = 0; turn < 100; turn++) addTurn(session, "a");
	const before = conversationOf(session);
	addTurn(session, "b");
	const getEntry = vi.spyOn(session, "getEntry");
	expect(conversationOf(session)).toBe(before);
	expect([getEntry.mock.calls.length, before.calls.length]).toEqual([2, 101]);
});

test("after any turns, edits, compactions and moves in the tree, the results in sight are those that pi sends", async () => {
	const step = fc.tuple(fc.constantFrom("turn", "turn", "replace", "remove", "compact", "move"), fc.nat());
	const property = fc.property(fc.array(step, { size: "medium" }), (steps) => {
		const session = SessionManager.inMemory();
		addTurn(session, "first");
		for (const [index, [action, choice]] of steps.entries()) {
			const pick = (entries, role) => {
				const ofRole = entries.filter(({ message }) => message?.role === role);
				return ofRole[choice % ofRole.length].id;
			};
			if (action === "turn") addTurn(session, `a${index}`, `b${index}`);
			if (action === "replace") session.appendContextEdit(pick(session.getBranch(), "toolResult"), { content: "new" });
			if (action === "remove") session.appendContextEdit(pick(session.getBranch(), "toolResult"), null);
			if (action === "compact") session.appendCompaction("A summary.", pick(session.getBranch(), "assistant"), 0);
			if (action === "move") session.branch(pick(session.getEntries(), "toolResult"));

			const conversation = conversationOf(session);
			const inSight = conversation.calls.filter((call) => sightOf(conversation, call) !== "compacted");
			const sent = session.buildSessionProjection().messages.filter(({ role }) => role === "toolResult");
			expect(inSight.flatMap((call) => projectedResult(conversation, call))).toEqual(
				sent.flatMap(({ content }) => content),
			);
		}
	});
	await fc.assert(property, { seed: 20261226 });
});
