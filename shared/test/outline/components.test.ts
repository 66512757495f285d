// Vue and Svelte.
import { expect, test } from "vitest";
import { findSymbol, qualifiedName, relatedSymbols, sourceOf } from "../../src/outline/index.ts";
import { fixture, outlineOf } from "./outline-of.ts";

test.for([
	["Sample.vue", ["items"]],
	["Sample.svelte", ["MAX_ITEMS", "items", "count"]],
])("a function of %s has its own source, and what it uses from either script", async ([name, used]) => {
	const { outline, language } = await outlineOf(name);
	const { matches } = findSymbol(outline, "add");
	expect(sourceOf(outline, matches[0])).toMatch(/^ *\/\*\* Adds an item. \*\/\n *function add.*\}$/s);
	expect((await relatedSymbols(outline, matches, language)).map(qualifiedName)).toEqual(used);
});

test.for(["Sample.vue", "Sample.svelte"])("every line of %s is in an entry, or closes a script", async (name) => {
	const { entries } = (await outlineOf(name)).outline;
	const isCovered = (line) => entries.some(({ source, endLine }) => source.startLine <= line && line <= endLine);
	const left = fixture(name)
		.split("\n")
		.filter((line, index) => line && !isCovered(index + 1));
	expect(left).toEqual(["</script>", "</script>"]);
});

test.for([
	[
		"JSX",
		"a.vue",
		'<script lang="tsx">\nconst a = () => <b>c</b>;\n</script>',
		['1 <script lang="tsx">', "2 const a = () =>"],
	],
	["a type", "a.vue", '<script type="text/jsx">\nlet a;\n</script>', ['1 <script type="text/jsx">', "2 let a"]],
	["a script on one line", "a.vue", "<script>function a() {}</script>", ["1 <script>", "1 function a()"]],
	["another language", "a.vue", '<script lang="coffee">\na = -> 1\n</script>', ['1-3 <script lang="coffee">']],
	[
		"data",
		"a.svelte",
		'<script type="application/ld+json">\n{}\n</script>',
		['1-3 <script type="application/ld+json">'],
	],
	[
		"a script from elsewhere",
		"a.vue",
		'<script src="a.js" />\n<style>\n</style>',
		['1 <script src="a.js" />', "2-3 <style>"],
	],
	[
		"a template that is not closed",
		"a.vue",
		"<template>\n  <a>\n<script>\nlet b;\n</script>",
		["1-2 <template>", "3 <script>", "4 let b"],
	],
	["a script that is not closed", "a.svelte", "<script>\nlet b;\n", ["1 <script>", "2 let b"]],
	[
		"a script in a string",
		"a.svelte",
		"{@html `<script>let a;</script>`}",
		["1 markup: {@html `<script>let a;</script>`}"],
	],
])("blocks are found with %s", async ([, name, text, lines]) => {
	expect((await outlineOf(name, text)).lines).toEqual(lines);
});

test("long markup is listed by its long elements", async () => {
	const section = (id) => `    <section\n      id="${id}"\n    >\n${"      <p>text</p>\n".repeat(20)}    </section>\n`;
	const text = `<template>\n  <main>\n    <h1>Title</h1>\n${section("a")}${section("b")}  </main>\n</template>\n`;
	expect((await outlineOf("a.vue", text)).lines).toEqual([
		"1-53 <template>",
		'  4-27 <section id="a">',
		'  28-51 <section id="b">',
	]);
});

test("much markup after a script's last typed line takes no time", async () => {
	const text = `<script>\nconst a = {\n  b: c\n}\nlet d: D\n</script>\n${"<p>text</p>\n".repeat(3000)}`;
	expect((await outlineOf("a.svelte", text)).lines.slice(-2)).toEqual(["5 let d: D", "7-3006 markup: <p>text</p>…"]);
});
