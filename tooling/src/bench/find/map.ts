// pnpm bench:map [--commits N] REPOSITORY...: how often the map for a commit's subject has a file that it changed.
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { createScratch } from "../../harness/index.ts";
import { countTokens } from "../../tokens.ts";
import { median } from "../timing.ts";
import { commitsOf, git, isTestPath } from "./commits.ts";
import { rankByBm25 } from "./plain-bm25.ts";
import { startIn } from "./start-in.ts";

const TOP = 5;
const { values, positionals } = parseArgs({
	options: { commits: { type: "string", default: "200" } },
	allowPositionals: true,
});
if (positionals.length === 0) throw new Error("Name at least one git repository.");

/** A file's line starts with its path and ` · `. Notices start with `[`, and symbols are indented. */
const filesInMap = (text: string): string[] =>
	text.split("\n").flatMap((line) => /^([^ [].*?) · /.exec(line)?.[1] ?? []);

async function measure(repository: string) {
	// A scratch clone leaves the repository's own files alone.
	using scratch = createScratch();
	const clone = scratch.cwd;
	git(".", "clone", "--quiet", "--shared", "--no-checkout", repository, clone);
	using pi = await startIn(clone);
	const results = [];
	for (const commit of commitsOf(repository, Number(values.commits))) {
		git(clone, "checkout", "--quiet", "--force", `${commit.hash}^`);
		await pi.restart("new");
		const { text } = await pi.call(["smart_read", { path: ".", mode: "map", query: commit.subject, wait: true }]);
		const plain = rankByBm25(clone, commit.subject);
		const isHit = (files: string[], top = TOP) => files.slice(0, top).some((file) => commit.changed.includes(file));
		results.push({
			map: isHit(filesInMap(text)),
			BM25: isHit(plain),
			"BM25 without tests": isHit(plain.filter((path) => !isTestPath(path))),
			"first in map": isHit(filesInMap(text), 1),
			"on its page": isHit(filesInMap(text), Number.POSITIVE_INFINITY),
			tokens: countTokens(text),
		});
	}
	return results;
}

type Results = Awaited<ReturnType<typeof measure>>;

function summaryOf(results: Results) {
	const columns = ["map", "BM25", "BM25 without tests", "first in map", "on its page"] as const;
	const shares = columns.map((column) => [
		column,
		`${((100 * results.filter((each) => each[column]).length) / results.length).toFixed(1)}%`,
	]);
	const tokens = results.map((each) => each.tokens);
	return {
		commits: results.length,
		...Object.fromEntries(shares),
		"median tokens": median(tokens),
		most: Math.max(...tokens),
	};
}

const all = new Map<string, Results>();
for (const repository of positionals) all.set(basename(repository), await measure(repository));
all.set("together", [...all.values()].flat());
console.table(Object.fromEntries([...all].map(([name, results]) => [name, summaryOf(results)])));
