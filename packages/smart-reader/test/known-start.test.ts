// The folded part of a request is not worked out again while it stays the same, so any change to it must be noticed.
import { fauxAssistantMessage } from "@earendil-works/pi-ai";
import { foldedRequest } from "@pi-lean/core/events";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { hasSentValues, sentValuesOf } from "../src/history/request/sent-values.ts";
import { bash, foldAfter, nextRequest, open, PNG, READ_ALL, recordIn } from "./folding-setup.ts";

// So few different values that two messages are often nearly the same.
const word = fc.constantFrom("", "a", "text");
const { value } = fc.letrec((tie) => ({
	value: fc.oneof({ maxDepth: 2 }, word, fc.constantFrom(0, false, null), tie("list"), tie("object")),
	list: fc.array(tie("value"), { maxLength: 2 }),
	object: fc.dictionary(word, tie("value"), { maxKeys: 2 }),
}));
const part = fc.oneof(
	word.map((text) => ({ type: "text", text })),
	word.map((data) => ({ type: "image", data })),
	fc.tuple(word, word, value).map(([id, name, args]) => ({ type: "toolCall", id, name, arguments: { args } })),
);
const message = fc.oneof(
	fc.record({
		role: fc.constantFrom("user", "assistant", "toolResult", "custom"),
		content: fc.array(part, { maxLength: 2 }),
	}),
	word.map((output) => ({ role: "bashExecution", output })),
);
const messages = fc.array(message, { maxLength: 2 });

test("messages have the values of others only if they are the same", async () => {
	const property = fc.property(fc.array(messages, { minLength: 60, maxLength: 60 }), (lists) => {
		for (const list of lists) {
			const values = sentValuesOf(list);
			const alike = lists.filter((other) => hasSentValues(structuredClone(other), values));
			expect(alike).toEqual(lists.filter((other) => JSON.stringify(other) === JSON.stringify(list)));
		}
	});
	await fc.assert(property, { seed: 12, numRuns: 20 });
});

test.for([
	[{ a: ["b"], c: "d" }, { a: ["b", "c", "d"] }],
	[{ a: { b: "c" } }, { a: ["b", "c"] }],
	[{ a: {}, b: "c" }, { a: { b: "c" } }],
	[{ a: "b" }, { c: "b" }],
	[{ a: 1 }, { a: "1" }],
])("the arguments %j do not pass for others with the same words", ([one, other]) => {
	const reply = (args) => [{ role: "assistant", content: [{ type: "toolCall", id: "1", name: "x", arguments: args }] }];
	expect(hasSentValues(reply(one), sentValuesOf(reply(one)))).toBe(true);
	expect(hasSentValues(reply(other), sentValuesOf(reply(one)))).toBe(false);
});

const FILES = { "hunter3.txt": "The key is hunter2." };

test.for([
	["a result", "hunter2"],
	["a call's arguments", "hunter3"],
	["a prompt", "Look."],
])("a redaction in %s holds from the request where it starts to the one where it stops", async ([, secret]) => {
	let isHiding = false;
	const hide = (messages) => JSON.parse(JSON.stringify(messages).replaceAll(secret, "***"));
	const redacts = (api) => api.on("context", ({ messages }) => (isHiding ? { messages: hide(messages) } : undefined));
	const pi = await open({ before: [redacts], files: FILES });
	const record = await foldAfter(pi, bash("cat hunter3.txt"));
	expect(record).toContain(secret);
	expect(recordIn(await nextRequest(pi))).toBe(record);
	isHiding = true;
	expect(JSON.stringify(await nextRequest(pi))).not.toContain(secret);
	expect(JSON.stringify(await nextRequest(pi))).not.toContain(secret);
	isHiding = false;
	expect(recordIn(await nextRequest(pi))).toBe(record);
});

test("between requests, another package is told of the record that will be sent, also after a context_edit", async () => {
	const answers = [];
	const asks = (api) =>
		api.registerCommand("describe", {
			async handler(_args, ctx) {
				answers.push(await new Promise((respond) => foldedRequest.emit(api.events, { ctx, respond })));
			},
		});
	const pi = await open({ after: [asks], files: FILES });
	async function describedRecord() {
		await pi.command("/describe");
		return recordIn(answers.at(-1).messages);
	}
	const record = await foldAfter(pi, bash("cat hunter3.txt"));
	expect(await describedRecord()).toBe(record);
	const { sessionManager } = pi.session;
	const result = sessionManager.getBranch().find(({ message }) => message?.role === "toolResult");
	sessionManager.appendContextEdit(result.id, { content: "[pruned]" });
	const afterEdit = await describedRecord();
	expect(afterEdit).toBe(record.replace("The key is hunter2.", "[pruned]"));
	expect(recordIn(await nextRequest(pi))).toBe(afterEdit);
});

test("an image that a later hook changes in place is changed once in each request, and the summary points to it", async () => {
	const imagesIn = (messages) => messages.flatMap(({ content }) => content).filter((part) => part?.type === "image");
	const shrinks = (api) =>
		api.on("context_with_system", ({ messages }) => {
			for (const image of imagesIn(messages)) image.data = `small ${image.data}`;
		});
	const pi = await open({ after: [shrinks], contextWindow: 100_000 });
	pi.model.setResponses([fauxAssistantMessage("Seen.")]);
	await pi.session.prompt("See.", { images: [{ type: "image", mimeType: "image/png", data: PNG }] });
	await pi.run("Go.", [...READ_ALL, ...READ_ALL, ...READ_ALL, ...READ_ALL]);
	const sent = imagesIn(pi.requests.filter(recordIn).flat());
	expect(new Set(sent.map(({ data }) => data))).toEqual(new Set([`small ${PNG}`]));
	const { summary } = pi.session.sessionManager.getBranch().find(({ type }) => type === "compaction");
	expect(summary).toContain("[an image, which a summary cannot hold: smart_recall ");
});
