// The graph of references between files, and each file's importance in it. Building it reads the whole index, so it is
// stored there, and rebuilt when enough files have changed.
import { stopIdleWorkers } from "@pi-lean/core/outline/thread";
import { addTo } from "@pi-lean/core/text";
import { familyOfPath, folderOf, isTest } from "../facts/file-kinds.ts";
import type { Links } from "../facts/vocabulary.ts";
import { filesWhere, idOf, type Repository } from "../repository/repository.ts";
import { type TimeBudget, yieldToEventLoop } from "../repository/time-budget.ts";
import type { GraphNode } from "../store/store.ts";
import { createExportTable, type ExportTable, exportEntry } from "./export-table.ts";
import { type Edges, pageRank } from "./page-rank.ts";
import { createModuleResolver, type ResolveModule } from "./resolve-module.ts";

/** The importance of a file that is not in the graph yet. The average is 1. */
export const USUAL_IMPORTANCE = 0.5;
/** A reference is dropped if more files than this could be meant. */
const MAX_TARGETS = 5;
/** A name that more files than this export is ignored. Among fewer, the imported module or the same folder wins. */
const MAX_EXPORTERS = 200;
const MAX_EDGES = 40;
const MAX_USED_NAMES = 12;
/** `Job`, `runJob` or `run_job`, which are less likely to be a local variable than a plain word such as `job`. */
const DISTINCTIVE = /^[A-Z]..|[a-z\d][A-Z]|\w_\w/;
const WEIGHT_OF_PLAIN_WORD = 0.05;
const WEIGHT_OF_TEST = 0.2;
const MANY_FILES = 10_000;
const SAVED_AT_ONCE = 500;

const graphFiles = (repository: Repository) =>
	filesWhere(repository, ({ isCurrent, stored }) => isCurrent && stored?.isCode);

/** The share of the indexed code files that have changed since the graph was built. */
export function graphStaleness(repository: Repository): { files: number; share: number } {
	const files = graphFiles(repository);
	return { files: files.length, share: files.filter(({ stored }) => !stored?.isInGraph).length / (files.length || 1) };
}

/** The files of the graph. A file's "place" is its index in `paths`, and `from` and `to` below are places. */
interface Nodes {
	paths: string[];
	places: Map<string, number>;
	families: string[];
	exported: ExportTable;
	resolve: ResolveModule;
}

/** Each name that a file uses from another file, weighted by how certain that is. */
function* referencesOf(from: number, links: Links, { paths, places, families, exported, resolve }: Nodes) {
	const path = paths[from] ?? "";
	const family = families[from] ?? "";
	const folder = folderOf(path);
	for (const [module, names] of links.references) {
		const inModule = module ? resolve(path, family, module).flatMap((file) => places.get(file) ?? []) : [];
		if (module && inModule.length === 0) continue;
		const isNear = (to: number) => (module ? inModule.includes(to) : folderOf(paths[to] ?? "") === folder);
		for (const name of names) {
			const all =
				name === "default"
					? inModule
					: exported.filesWith(name, MAX_EXPORTERS).filter((to) => to !== from && families[to] === family);
			const near = all.filter(isNear);
			// In Go, an unqualified name always belongs to the same package.
			const meant = near.length > 0 || family === "go" ? near : all;
			if (meant.length > MAX_TARGETS) continue;
			const weight = module || DISTINCTIVE.test(name) ? 1 : WEIGHT_OF_PLAIN_WORD;
			for (const to of meant) yield { to, name, weight: weight / meant.length };
		}
	}
}

/** Also counts each reference as a use of its name. */
function edgesOf(from: number, links: Links, nodes: Nodes): Edges {
	const weights = new Map<number, number>();
	const weightOfReferrer = isTest(nodes.paths[from] ?? "") ? WEIGHT_OF_TEST : 1;
	for (const { to, name, weight } of referencesOf(from, links, nodes)) {
		addTo(weights, to, weight);
		nodes.exported.addUse(name, to, weight * weightOfReferrer);
	}
	const strongest = [...weights].sort((a, b) => b[1] - a[1]).slice(0, MAX_EDGES);
	// Ten names from one file are not ten times the dependence of one.
	return { to: strongest.map(([to]) => to), weights: strongest.map(([, weight]) => Math.sqrt(weight)) };
}

const mostUsed = (place: number, links: Links, { exported }: Nodes): GraphNode["useCountsByName"] =>
	links.exported
		.map((name): [string, number] => [name, Math.round(exported.usesOf(name, place))])
		.filter(([, count]) => count > 0)
		.sort((a, b) => b[1] - a[1])
		.slice(0, MAX_USED_NAMES);

export async function buildGraph(repository: Repository, budget: TimeBudget): Promise<void> {
	const { store } = repository;
	const files = graphFiles(repository);
	const paths = files.map(({ path }) => path);
	const ids = files.map(idOf);
	/** The links of all files together would take too much memory, so each pass reads them again. */
	async function forEachFile(doing: string, work: (place: number, links: Links) => void): Promise<void> {
		for (const [place, id] of ids.entries()) {
			work(place, store.linksOf(id) ?? { exported: [], references: [] });
			budget.report(doing, place + 1, ids.length);
			await yieldToEventLoop(budget);
		}
	}
	// The parser is done, and a large graph needs the memory that it holds.
	if (files.length > MANY_FILES) stopIdleWorkers();

	const entries: number[] = [];
	await forEachFile("collecting names", (place, links) => {
		for (const name of links.exported) entries.push(exportEntry(name, place));
	});
	const nodes: Nodes = {
		paths,
		places: new Map(paths.map((path, place) => [path, place])),
		families: paths.map((path) => familyOfPath(path) ?? ""),
		exported: createExportTable(entries.splice(0)),
		resolve: createModuleResolver(repository),
	};
	const edges: Edges[] = [];
	await forEachFile("linking", (place, links) => edges.push(edgesOf(place, links, nodes)));
	const startWeights = files.map(({ path, stored }) => (isTest(path) || stored?.isGenerated ? WEIGHT_OF_TEST : 1));
	const ranks = pageRank(edges, startWeights);

	const batch: Parameters<typeof store.saveGraph>[0] = [];
	await forEachFile("ranking", (place, links) => {
		const { to = [], weights = [] } = edges[place] ?? {};
		const uses: GraphNode["uses"] = to.map((target, at) => [ids[target] ?? 0, Number(weights[at]?.toFixed(2))]);
		const node = { uses, useCountsByName: mostUsed(place, links, nodes) };
		batch.push({ id: ids[place] ?? 0, importance: (ranks[place] ?? 0) * ids.length, node });
		if (batch.length >= SAVED_AT_ONCE || place === ids.length - 1) store.saveGraph(batch.splice(0));
	});
	for (const { stored } of files) if (stored) stored.isInGraph = true;
}
