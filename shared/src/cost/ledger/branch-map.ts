// A map in which a value is visible only to the session entry that set it and to that entry's descendants. All branches
// share one map, since it is too large to copy.

import { countLeading } from "../../text/index.ts";
import { type EntryTree, latestOnBranch } from "./entry-tree.ts";

/** The value that some keys have from the entry `at` on. */
interface Version<Key, Value> {
	at: number;
	keys: Iterable<Key>;
	value: Value | undefined;
}

export interface BranchMap<Key, Value> {
	tree: EntryTree;
	/** All versions, in the order of the file. */
	log: Version<Key, Value>[];
	/** The first `count` of those versions, by key. Made when the map is read, and may be dropped to save memory. */
	index?: { count: number; byKey: Map<Key, Version<Key, Value>[]> };
}

/** Sets the keys on every branch through the newest entry. */
export function setOnBranch<Key, Value>({ tree, log }: BranchMap<Key, Value>, keys: Iterable<Key>, value: Value): void {
	log.push({ at: tree.length - 1, keys, value });
}

function versionsOf<Key, Value>(map: BranchMap<Key, Value>, wanted: Key): Version<Key, Value>[] | undefined {
	map.index ??= { count: 0, byKey: new Map() };
	const { index } = map;
	for (let version = map.log[index.count]; version; version = map.log[++index.count]) {
		// Most keys never get a second version, so until then they share one list.
		const onlyVersion = [version];
		for (const key of version.keys) {
			const versions = index.byKey.get(key);
			if (!versions) index.byKey.set(key, onlyVersion);
			else if (versions.length === 1) index.byKey.set(key, [versions[0] ?? version, version]);
			else versions.push(version);
		}
	}
	return index.byKey.get(wanted);
}

/** How many of the versions were set at or before this entry. */
const countUpTo = (versions: readonly { at: number }[], at: number): number =>
	countLeading(versions, (version) => version.at <= at);

/** The key's value on the branch of the newest entry. */
export function getOnBranch<Key, Value>(map: BranchMap<Key, Value>, key: Key): Value | undefined {
	const versions = versionsOf(map, key);
	let version = versions?.at(-1);
	if (!versions || !version) return undefined;
	const start = latestOnBranch(map.tree, map.tree.length - 1, version.at);
	// Alternately finds the latest version at or before `at`, and the branch's latest entry at or before that version.
	// When the two meet, the version was set on this branch.
	let steps = 0;
	for (let at = start; version && version.at !== at; steps++) {
		version = versions[countUpTo(versions, at) - 1];
		at = latestOnBranch(map.tree, at, version?.at ?? at);
	}
	// Memoises the answer at `start`, so that the next search need not skip the same versions of other branches.
	if (steps > 1) versions.splice(countUpTo(versions, start), 0, { at: start, keys: [], value: version?.value });
	return version?.value;
}
