import { languageNamed, loadLanguage, outlineCode, qualifiedName } from "@pi-lean/core/outline";
import { expect, test } from "vitest";
import { asksForFullText, symbolsNamedIn } from "../src/reading/passive/read-prompt.ts";

const SOURCE = `const LIMIT = 3;
function parse() {}
function read() {}
class Auth {
  verify() {}
  get() {}
}
class Other {
  verify() {}
}`;

test.for([
	["fix parse.", ["parse"]],
	["fix Auth.verify", ["Auth.verify"]],
	["fix verify", ["Auth.verify", "Other.verify"]],
	["session.verify() throws", ["Auth.verify", "Other.verify"]],
	["explain Auth", ["Auth"]],
	["the get method of Auth", ["Auth.get"]],
	["read it and get back to me", []],
	["what calls `read`?", ["read"]],
	["open src/parse/Auth.ts and Other.ts", []],
	["修复parse函数", ["parse"]],
	["Auth.verifyを直して", ["Auth.verify"]],
	["compare parse/Other", ["parse", "Other"]],
	["a parse-related bug", ["parse"]],
	["see old-parse.ts", []],
	["reparse the Parse, raise LIMIT", []],
])("%j names %j", async ([prompt, names]) => {
	const outline = outlineCode(SOURCE, await loadLanguage(languageNamed("ts")));
	expect(symbolsNamedIn(prompt, outline).map(qualifiedName)).toEqual(names);
});

test("only whole phrases ask for the full text", () => {
	expect(
		["Show it in full.", "the entire file", "go line by line", "its full source"].filter(asksForFullText),
	).toHaveLength(4);
	expect(["in fullscreen", "in full-screen", "the whole filesystem", "a full test"].filter(asksForFullText)).toEqual(
		[],
	);
});

test("a phrase that is negated, or part of another, does not ask for it", () => {
	const others = ["Don't read the whole file, it is huge", "no need to go line by line", "Add full text search"];
	expect(others.filter(asksForFullText)).toEqual([]);
	const asking = ["It does not work. Read the whole file", "show me the entire long.ts"];
	expect(asking.filter(asksForFullText)).toEqual(asking);
});
