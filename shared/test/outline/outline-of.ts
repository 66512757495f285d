import { readFileSync } from "node:fs";
import { join } from "node:path";
import { entryLines, languageOfFile, outlineSource } from "../../src/outline/index.ts";

export const FIXTURES = [
	"sample.ts",
	"sample.tsx",
	"sample.js",
	"sample.py",
	"sample.rs",
	"sample.go",
	"Sample.java",
	"sample.c",
	"sample.cpp",
	"Sample.cs",
	"sample.rb",
	"sample.php",
	"Sample.kt",
	"sample.sh",
	"Sample.swift",
	"Sample.scala",
	"sample.dart",
	"sample.lua",
	"sample.ex",
	"sample.zig",
	"Sample.vue",
	"Sample.svelte",
	"sample.css",
	"sample.sql",
	"sample.ipynb",
];

export const fixture = (name) => readFileSync(join(import.meta.dirname, "../fixtures", name), "utf8");

export async function outlineOf(name, text = fixture(name)) {
	const language = languageOfFile(name, text);
	const outline = await outlineSource(text, language);
	return { outline, language, lines: entryLines(outline.entries) };
}
