import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { bulk, start } from "./setup.ts";

test("half-typed Kotlin does not hold up the other files", async () => {
	const pi = await start({ files: { "A.kt": "class A {\n  val x = 1\n  @Foo", "a.yaml": "a: 1\n" } });
	const { text } = await pi.call(bulk(["A.kt#A.x", "a.yaml#a"]));
	expect(text).toMatch(/\n2\| {2}val x = 1\n.*\n1\|a: 1$/s);
});

test("Esc ends the parse of a document", async () => {
	const pressesEsc = (pi) =>
		pi.on("tool_result", ({ toolName, content }, ctx) => {
			const isLastPage = toolName === "read" && !content[0].text.includes("to continue");
			if (isLastPage) void setTimeout(200).then(() => ctx.abort());
		});
	// It takes seconds to parse.
	const files = { "a.md": "- - - - a\n".repeat(100_000) };
	const pi = await start({ after: [pressesEsc], files });
	await pi.run("Look.", [[bulk(["a.md"], { mode: "outline" })]]);
	expect(pi.session.messages.find(({ role }) => role === "toolResult")).toMatchObject({
		isError: true,
		content: [{ text: expect.stringMatching(/abort/i) }],
	});
});
