// The baseline for the map: textbook BM25 over each code file's path and text, with names split into their words.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { git, isCodePath } from "./commits.ts";

const K1 = 1.2;
const B = 0.75;

const wordsOf = (text: string): string[] =>
	(text.match(/[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g) ?? []).map((word) => word.toLowerCase());

interface Document {
	path: string;
	length: number;
	counts: Map<string, number>;
}

/** By git's line for the file, which has its path and the hash of its content. */
let documents = new Map<string, Document>();

function readDocument(checkout: string, path: string): Document {
	const words = wordsOf(`${path} ${readFileSync(join(checkout, path), "utf8")}`);
	const counts = new Map<string, number>();
	for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
	return { path, length: words.length, counts };
}

/** The code files of a checkout that match, the best first. */
export function rankByBm25(checkout: string, query: string): string[] {
	const lines = git(checkout, "ls-files", "--stage")
		.split("\n")
		.filter((line) => line.startsWith("100") && isCodePath(line));
	documents = new Map(
		lines.map((line) => [line, documents.get(line) ?? readDocument(checkout, line.split("\t")[1] ?? "")]),
	);
	const all = [...documents.values()];
	const usualLength = all.reduce((sum, { length }) => sum + length, 0) / all.length;
	const scores = new Map<string, number>();
	for (const word of new Set(wordsOf(query))) {
		const having = all.filter(({ counts }) => counts.has(word));
		const rarity = Math.log(1 + (all.length - having.length + 0.5) / (having.length + 0.5));
		for (const { path, length, counts } of having) {
			const count = counts.get(word) ?? 0;
			const score = (rarity * count * (K1 + 1)) / (count + K1 * (1 - B + (B * length) / usualLength));
			scores.set(path, (scores.get(path) ?? 0) + score);
		}
	}
	return [...scores].sort((a, b) => b[1] - a[1]).map(([path]) => path);
}
