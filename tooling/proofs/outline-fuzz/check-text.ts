// What must hold for any small text, however damaged.
import assert from "node:assert/strict";
import { formatOfFile, outlineDocument } from "../../../shared/src/outline/documents/index.ts";
import {
	allEntries,
	allSymbols,
	entryLines,
	findSymbol,
	languageOfFile,
	literalsIn,
	outlineSource,
	qualifiedName,
	relatedSymbols,
	sourceOf,
} from "../../../shared/src/outline/index.ts";
import { recentFailures } from "../../../shared/src/outline/model/cache.ts";
import { FIXTURES, fixture } from "../../../shared/test/outline/outline-of.ts";

/** The texts to damage, by file name. */
export const SAMPLES = {
	...Object.fromEntries(FIXTURES.map((name) => [name, fixture(name)])),
	"a.md":
		"---\ntitle: x\n---\n# One\n\n> - [a](b) <i>c</i>\n\n```js\n# no\n```\n\nTwo\n---\n\n| a |\n|---|\n| b |\n\n[r]: /u 't'\n### Three ###\n",
	"a.json":
		'{\n  // note\n  "a": {"b": [1, 2.5e3, null]},\n  "c\\u0041": "x\\n", /* c */\n  "list": [{}, [true],],\n}\n',
	"a.yaml":
		"%YAML 1.2\n---\na: &x\n  b: [1, {c: 'd'}]\n  ? k\n  : !t v\ne: |\n  text\nf: *x # note\ng:\n  - h: \"i\"\n  -\n---\n- 1\n- >-\n  two\n",
	"a.toml":
		'doc = """\n[not]\n"""\n\n[a."b c"] # note\nlist = [\n  1,\n  { x.y = 1979-05-27T07:32:00Z },\n]\n\n[[bin]]\nname = \'x\'\n',
};

function checkOutline(outline) {
	const lines = outline.text.split("\n");
	for (const line of entryLines(outline.entries))
		assert.match(line, /^ *\d+(-\d+)? [^\n\r]*$/, "an entry is not one line");
	for (const { startLine, endLine, source } of allEntries(outline.entries)) {
		assert(1 <= startLine && startLine <= endLine && endLine <= outline.lines, "a span is outside the file");
		assert(
			0 <= source.from && source.from <= source.to && source.to <= outline.text.length,
			"a source is outside the text",
		);
	}
	for (const entry of allSymbols(outline.entries)) {
		const spanned = `${lines.slice(entry.source.startLine - 1, entry.endLine).join("\n")}\n`;
		assert(spanned.includes(sourceOf(outline, entry)), "a symbol's source is not on its lines");
	}
}

async function checkCode(text, language) {
	const outline = await outlineSource(text, language);
	checkOutline(outline);
	const symbols = allSymbols(outline.entries).slice(-2);
	for (const entry of symbols)
		assert(findSymbol(outline, qualifiedName(entry)).matches.length > 0, "a symbol is not found by its name");
	await relatedSymbols(outline, symbols, language);
	const edges = [0, ...literalsIn(text, language).flatMap(({ from, to }) => [from, to]), text.length];
	assert(
		edges.every((edge, index) => edge >= (edges[index - 1] ?? 0)),
		"the comments and strings overlap, or lie outside the text",
	);
}

async function checkDocument(text, format) {
	// A syntax error is a fair answer, if it is the parser's and names its line.
	const outline = await outlineDocument(text, format).catch((error) => {
		if (!/^it did not parse as .* line \d+/s.test(error.message)) throw error;
	});
	if (outline) checkOutline(outline);
}

/** Throws if the text times out, crashes a parser, or gets an outline that does not fit it. */
export async function checkText(name, text) {
	const language = languageOfFile(name);
	const check = () => (language ? checkCode(text, language) : checkDocument(text, formatOfFile(name)));
	await check().catch((error) => {
		if (!error.message.includes("took more than")) throw error;
		// A busy machine can cause a time-out, but only a loop causes it every time.
		recentFailures.clear();
		return check();
	});
}
