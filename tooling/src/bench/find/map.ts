// pnpm bench:map [--commits N] REPOSITORY...: how often the map for a commit's subject has a file that it changed.
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { countTokens } from "../../tokens.ts";
import { median } from "../timing.ts";
import { checkOutBefore, commitsOf, inClone, isTestPath } from "./commits.ts";
import { rankByBm25 } from "./plain-bm25.ts";
import { startIn } from "./start-in.ts";

const TOP = 5;
const { values, positionals } = parseArgs({
	options: { commits: { type: "string", default: "200" } },
	allowPositionals: true,
});
if (positionals.length === 0) throw new Error("Name at least one git repository.");

const filesInMap = (text: string): string[] =>
	text.split("\n").flatMap((line) => /^([^ [].*?) · /.exec(line)?.[1] ?? []);

async function measure(repository: string, clone: string) {
	const pi = await startIn(clone);
	const results = [];
	try {
		for (const commit of commitsOf(repository, Number(values.commits))) {
			checkOutBefore(clone, commit);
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
	} finally {
		pi.close();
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
for (const repository of positionals)
	all.set(basename(repository), await inClone(repository, (clone) => measure(repository, clone)));
all.set("together", [...all.values()].flat());
console.table(Object.fromEntries([...all].map(([name, results]) => [name, summaryOf(results)])));
