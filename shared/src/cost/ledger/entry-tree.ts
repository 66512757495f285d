// The tree of a session's entries, and a map whose values hold only on the branch that set them. A map that is too large
// to copy for each entry is shared by all branches in this way.

export const NO_ENTRY = -1;

interface TreeNode {
	parent: number;
	depth: number;
	/** A farther ancestor. With these "skew-binary jump pointers", any ancestor is found in logarithmic time. */
	jump: number;
	/** From this entry up to the node, each entry is the child of the one before it in the file. */
	straightFrom: number;
}

/** By each entry's index in the file. A parent always comes before its children. */
export type EntryTree = TreeNode[];

const ROOT: TreeNode = { parent: NO_ENTRY, depth: 0, jump: NO_ENTRY, straightFrom: 0 };
const nodeAt = (tree: EntryTree, at: number): TreeNode => tree[at] ?? ROOT;

export function addToTree(tree: EntryTree, parent: number): void {
	const above = nodeAt(tree, parent);
	const jumped = nodeAt(tree, above.jump);
	const hasEqualJumps = above.depth - jumped.depth === jumped.depth - nodeAt(tree, jumped.jump).depth;
	const straightFrom = parent === tree.length - 1 ? above.straightFrom : tree.length;
	tree.push({ parent, depth: above.depth + 1, jump: hasEqualJumps ? jumped.jump : parent, straightFrom });
}

/** The latest entry on the branch that ends at `tip` whose index is at most `limit`. */
function latestOnBranch(tree: EntryTree, tip: number, limit: number): number {
	let at = tip;
	while (at > limit) {
		const { parent, jump, straightFrom } = nodeAt(tree, at);
		if (straightFrom <= limit) return limit;
		at = jump > limit ? jump : parent;
	}
	return at;
}

/** The value that a key has from the entry `at` on. */
interface Version<Value> {
	at: number;
	value: Value | undefined;
}

export interface BranchMap<Key, Value> {
	tree: EntryTree;
	/** In the order of the file. Keys that were set together share their list for as long as it has one version. */
	versions: Map<Key, Version<Value>[]>;
}

/** How many of the versions were set at or before this entry, by binary search. */
function countUpTo(versions: readonly Version<unknown>[], at: number): number {
	let low = 0;
	let high = versions.length;
	while (low < high) {
		const middle = (low + high) >> 1;
		if ((versions[middle]?.at ?? at) <= at) low = middle + 1;
		else high = middle;
	}
	return low;
}

/** Sets the keys on every branch through the newest entry. */
export function setOnBranch<Key, Value>(map: BranchMap<Key, Value>, keys: Iterable<Key>, value: Value): void {
	const version = { at: map.tree.length - 1, value };
	const onlyVersion = [version];
	for (const key of keys) {
		const versions = map.versions.get(key);
		if (!versions) map.versions.set(key, onlyVersion);
		else if (versions.length === 1) map.versions.set(key, [...versions, version]);
		else versions.push(version);
	}
}

/** The key's value on the branch of the newest entry. */
export function getOnBranch<Key, Value>({ tree, versions }: BranchMap<Key, Value>, key: Key): Value | undefined {
	const all = versions.get(key);
	if (!all) return undefined;
	let at = tree.length - 1;
	let version = all.at(-1);
	const passed: number[] = [];
	while (version) {
		at = latestOnBranch(tree, at, version.at);
		if (at === version.at) break;
		passed.push(at);
		version = all[countUpTo(all, at) - 1];
	}
	// The answer is noted where the search began, so that the next search need not pass the same other branches again.
	const [first] = passed;
	if (first !== undefined && passed.length > 1)
		all.splice(countUpTo(all, first), 0, { at: first, value: version?.value });
	return version?.value;
}
