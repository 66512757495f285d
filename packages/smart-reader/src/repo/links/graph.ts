// The graph of references between files, and how much each file matters in it. It takes the whole index to make, so it
// is kept there, and made again when enough has changed.
import { stopIdleWorkers } from "@pi-lean/core/outline/thread";
import { familyOfPath, folderOf, isTest } from "../facts/file-kinds.ts";
import type { Links } from "../facts/vocabulary.ts";
import { breathe, type Effort } from "../repository/effort.ts";
import type { RepoFile, Repository } from "../repository/repository.ts";
import type { GraphNode } from "../store/store.ts";
import { type Edges, pageRank } from "./page-rank.ts";
import { createModuleResolver, type ResolveModule } from "./resolve-module.ts";

/** A name that more files define says nothing about which is meant. */
const MAX_DEFINERS = 5;
const MAX_EDGES = 40;
const MAX_USED_NAMES = 12;
/** A short, plain word may as well be a local variable. */
const DISTINCTIVE = /^[A-Z]..|[a-z\d][A-Z]|\w_\w/;
const [WEIGHT_OF_PLAIN_WORD, WEIGHT_OF_TEST] = [0.05, 0.2];
const MANY_FILES = 10_000;
const SAVED_AT_ONCE = 2000;

/** A million names as strings would take hundreds of megabytes. As numbers, a few are confused, which does no harm. */
function keyOf(name: string): number {
	let hash = 0x811c9dc5;
	for (let at = 0; at < name.length; at++) hash = Math.imul(hash ^ name.charCodeAt(at), 0x01000193);
	return hash >> 2;
}

/** The files that offer each name, by their place in the list. Most names have one. */
type Definers = Map<number, number | number[]>;

const graphFiles = ({ files }: Repository): RepoFile[] =>
	[...files.values()].filter(({ isCurrent, stored }) => isCurrent && stored?.isCode);

/** The share of the indexed code that the stored graph does not know as it is now. */
export function graphStaleness(repository: Repository): { files: number; share: number } {
	const files = graphFiles(repository);
	return { files: files.length, share: files.filter(({ stored }) => !stored?.isInGraph).length / (files.length || 1) };
}

/** Each name that a file takes from another, with how surely it does. */
function* referencesOf(from: number, links: Links, paths: string[], definers: Definers, resolve: ResolveModule) {
	const path = paths[from] ?? "";
	const family = familyOfPath(path) ?? "";
	for (const [module, names] of links.references) {
		const inModule = module ? resolve(path, family, module) : [];
		if (module && inModule.length === 0) continue;
		for (const name of names) {
			const all = [definers.get(keyOf(name)) ?? []]
				.flat()
				.filter((to) => to !== from && familyOfPath(paths[to] ?? "") === family);
			const near = all.filter((to) =>
				module ? inModule.includes(paths[to] ?? "") : folderOf(paths[to] ?? "") === folderOf(path),
			);
			// In Go, a name by itself is always of the same package.
			const meant = near.length > 0 || family === "go" ? near : all;
			if (meant.length > MAX_DEFINERS) continue;
			const weight = module || DISTINCTIVE.test(name) ? 1 : WEIGHT_OF_PLAIN_WORD;
			for (const to of meant) yield { to, name, weight: weight / meant.length };
			if (meant.length === 0 && name === "default") yield { to: inModule[0], name, weight: 1 };
		}
	}
}

export async function buildGraph(repository: Repository, effort: Effort): Promise<void> {
	const { store } = repository;
	const files = graphFiles(repository);
	const paths = files.map(({ path }) => path);
	const places = new Map(paths.map((path, place) => [path, place]));
	const ids = files.map(({ stored }) => stored?.id ?? 0);
	const linksAt = (place: number) => store.linksOf(ids[place] ?? 0) ?? { offers: [], references: [] };
	effort.report("ranking the files");
	// The parser is done, and a large graph needs the memory that it holds.
	if (files.length > MANY_FILES) stopIdleWorkers();

	const definers: Definers = new Map();
	for (const place of paths.keys()) {
		for (const key of linksAt(place).offers.map(keyOf)) {
			const known = definers.get(key);
			if (Array.isArray(known)) known.push(place);
			else definers.set(key, known === undefined ? place : [known, place]);
		}
		await breathe(effort);
	}

	const resolve = createModuleResolver(repository);
	const edges: Edges[] = [];
	const users = paths.map(() => new Map<number, number>());
	for (const [from, path] of paths.entries()) {
		const weights = new Map<number, number>();
		for (const { to: target = -1, name, weight } of referencesOf(from, linksAt(from), paths, definers, resolve)) {
			const to = typeof target === "string" ? places.get(target) : target;
			const ofTarget = users[to ?? -1];
			if (to === undefined || !ofTarget) continue;
			weights.set(to, (weights.get(to) ?? 0) + weight);
			ofTarget.set(keyOf(name), (ofTarget.get(keyOf(name)) ?? 0) + weight * (isTest(path) ? WEIGHT_OF_TEST : 1));
		}
		const strongest = [...weights].sort((a, b) => b[1] - a[1]).slice(0, MAX_EDGES);
		// Ten names from one file are not ten times the dependence of one.
		edges.push({
			to: Int32Array.from(strongest, ([to]) => to),
			weights: Float32Array.from(strongest, ([, weight]) => Math.sqrt(weight)),
		});
		await breathe(effort);
	}

	const starts = files.map(({ path, stored }) => (isTest(path) || stored?.isGenerated ? WEIGHT_OF_TEST : 1));
	const ranks = pageRank(edges, starts);
	function nodeAt(place: number): GraphNode {
		const { to = [], weights = [] } = edges[place] ?? {};
		const counts = users[place];
		const used = counts?.size ? linksAt(place).offers : [];
		return {
			uses: Array.from(to, (target, at) => [ids[target] ?? 0, Number(weights[at]?.toFixed(2))]),
			users: used
				.map((name): [string, number] => [name, Math.round(counts?.get(keyOf(name)) ?? 0)])
				.filter(([, count]) => count > 0)
				.sort((a, b) => b[1] - a[1])
				.slice(0, MAX_USED_NAMES),
		};
	}
	for (let start = 0; start < ids.length; start += SAVED_AT_ONCE) {
		const nodes = ids.slice(start, start + SAVED_AT_ONCE).map((id, at) => {
			return { id, importance: (ranks[start + at] ?? 0) * ids.length, node: nodeAt(start + at) };
		});
		store.saveGraph(nodes);
		await breathe(effort);
	}
	for (const { stored } of files) if (stored) stored.isInGraph = true;
}
