// Data passes through a package's folders once, so no folder may import one that leads back to it.
// Biome checks the same for single files.
import { globSync } from "node:fs";
import { expect, test } from "vitest";
import { ROOT } from "../src/release/packages.ts";
import { importsOf } from "../src/release/sources.ts";

/** The first circle in a map from each node to those that it leads to. */
function circleIn(graph) {
	const cleared = new Set();
	function walk(path) {
		const node = path.at(-1);
		if (path.indexOf(node) < path.length - 1) return path.slice(path.indexOf(node));
		if (cleared.has(node)) return undefined;
		for (const next of graph.get(node) ?? []) {
			const circle = walk([...path, next]);
			if (circle) return circle;
		}
		cleared.add(node);
	}
	return [...graph.keys()].map((node) => walk([node])).find(Boolean);
}

/** Which of the files and folders directly in `folder` import which. */
function importsInside(folder) {
	const childOf = (file) => file.slice(folder.length + 1).split("/")[0];
	const graph = new Map();
	for (const file of globSync(`${folder}/**/*.ts`, { cwd: ROOT }).map((each) => each.replaceAll("\\", "/"))) {
		const others = importsOf(file)
			.filter((imported) => imported.startsWith(`${folder}/`))
			.map(childOf)
			.filter((child) => child !== childOf(file));
		graph.set(childOf(file), [...(graph.get(childOf(file)) ?? []), ...others]);
	}
	return graph;
}

test("a circle is found wherever the walk enters it", () => {
	expect(circleIn(new Map(Object.entries({ a: ["b"], b: ["d", "c"], c: ["b"] })))).toEqual(["b", "c", "b"]);
	expect(circleIn(new Map(Object.entries({ a: ["b", "c"], b: ["c"] })))).toBeUndefined();
});

const FOLDERS = globSync(["{shared,tooling,packages/*}/src", "shared/src/outline"], { cwd: ROOT });

test.for(FOLDERS.map((folder) => folder.replaceAll("\\", "/")))("the folders of %s form no circle", (folder) => {
	const graph = importsInside(folder);
	expect([...graph.values()].flat()).not.toEqual([]);
	expect(circleIn(graph)).toBeUndefined();
});
