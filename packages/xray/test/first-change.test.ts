// Comparing two requests, in each API's shape.
import { expect, test } from "vitest";
import { firstChange } from "../src/cache/first-change.ts";
import { partsOfPayload } from "../src/cache/request-parts.ts";

const marker = { cache_control: { type: "ephemeral" } };
const isLast = (index, list) => index === list.length - 1;

/** Each builds a payload from the tools' names, the prompt and the messages' texts, with markers where pi puts them. */
const SHAPES = {
	anthropic: (tools, prompt, texts) => ({
		tools: tools.map((name, index) => ({ name, ...(isLast(index, tools) && marker) })),
		system: [{ type: "text", text: prompt, ...marker }],
		messages: texts.map((text, index) => ({
			role: "user",
			content: isLast(index, texts) ? [{ type: "text", text, ...marker }] : text,
		})),
	}),
	responses: (tools, prompt, texts) => ({
		tools: tools.map((name) => ({ type: "function", name })),
		input: [
			{ role: "developer", content: prompt },
			...texts.map((text) => ({ role: "user", content: [{ type: "input_text", text }] })),
		],
	}),
	gemini: (tools, prompt, texts) => ({
		config: { systemInstruction: prompt, tools: [{ functionDeclarations: tools.map((name) => ({ name })) }] },
		contents: texts.map((text) => ({ role: "user", parts: [{ text }] })),
	}),
	bedrock: (tools, prompt, texts) => ({
		toolConfig: { tools: tools.map((name) => ({ toolSpec: { name } })) },
		system: [{ text: prompt }, { cachePoint: {} }],
		messages: texts.map((text, index) => ({
			role: "user",
			content: [{ text }, ...(isLast(index, texts) ? [{ cachePoint: {} }] : [])],
		})),
	}),
};

test.for(Object.keys(SHAPES))("the first change is found in a payload for %s", (api) => {
	const partsOf = ({ tools = ["a", "b"], prompt = "Be brief.", texts = ["one", "two", "three"], ...settings }) =>
		partsOfPayload({ ...SHAPES[api](tools, prompt, texts), ...settings });
	const changeTo = (later) => firstChange(partsOf({}), partsOf(later))?.summary;
	expect(changeTo({ texts: ["one", "two", "three", "four"] })).toBeUndefined();
	expect(changeTo({ tools: ["a", "b", "c"], prompt: "Other." })).toBe("the tool c was added");
	expect(changeTo({ tools: ["b"] })).toBe("the tool a was removed");
	expect(changeTo({ tools: ["b", "a"] })).toBe("the tools changed their order");
	expect(changeTo({ prompt: "Be brief.\n\n<date>\nToday\n</date>" })).toBe("the prompt's <date> section changed");
	expect(changeTo({ texts: ["new", "one", "two", "three"] })).toBe("a message was put before message 1 of 3");
	expect(changeTo({ texts: ["one", "three"] })).toBe("message 2 of 3 was removed");
	expect(changeTo({ texts: ["one", "2", "three"] })).toBe("message 2 of 3 was rewritten");
	expect(changeTo({ tool_choice: "none" })).toBe("the setting tool_choice changed");
});
