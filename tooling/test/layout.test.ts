// Data passes through a package's folders once, so no folder may import one that leads back to it.
// Biome checks the same for single files.
import { globSync } from "node:fs";
import { join } from "node:path";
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

const SMART_READER = "packages/smart-reader/src/";
/** Inside pi, the only way into a feature is its `index.ts`. The library and the shell command cannot load that. */
const WAYS_IN_WITHOUT_PI = {
	"index.ts": ["reading/library/index.ts"],
	"cli.ts": ["reading/file-command.ts", "finding/map-command.ts", "history/what-if/run-what-if.ts"],
};
const featureOf = (file) => /^(reading|finding|history)\//.exec(file)?.[1];

/** Why one file of smart-reader may not import another, if it may not. */
function objectionTo(importer, imported) {
	const feature = featureOf(imported);
	if (!feature || feature === featureOf(importer)) return undefined;
	if (featureOf(importer)) return `${importer} imports another feature: ${imported}`;
	const waysIn = WAYS_IN_WITHOUT_PI[importer] ?? [`${feature}/index.ts`];
	return waysIn.includes(imported) ? undefined : `${importer} goes round the way into ${feature}: ${imported}`;
}

test("an import between features, or round a way in, is objected to", () => {
	expect(objectionTo("finding/map/query.ts", "reading/index.ts")).toMatch(/imports another feature/);
	expect(objectionTo("smart-read/tool.ts", "finding/ask-index.ts")).toMatch(/goes round the way into finding/);
	expect(objectionTo("extension.ts", "finding/map-command.ts")).toMatch(/goes round the way into finding/);
	expect(objectionTo("extension.ts", "history/index.ts")).toBeUndefined();
});

test("smart-reader's features import no other, and are imported only by their way in", () => {
	const imports = globSync("**/*.ts", { cwd: join(ROOT, SMART_READER) })
		.map((file) => file.replaceAll("\\", "/"))
		.flatMap((file) => importsOf(SMART_READER + file).map((imported) => [file, imported.replace(SMART_READER, "")]));
	for (const feature of ["reading", "finding", "history"])
		expect(imports).toContainEqual(["extension.ts", `${feature}/index.ts`]);
	expect(imports.flatMap(([file, imported]) => objectionTo(file, imported) ?? [])).toEqual([]);
});
