export const NO_ENTRY = -1;

interface TreeNode {
	parent: number;
	depth: number;
	/** A farther ancestor. With these "skew-binary jump pointers", any ancestor is found in logarithmic time. */
	jump: number;
	/** From this index to the node, each entry is the child of the previous one in the file, so nothing branches. */
	straightFrom: number;
}

/** A session's entries, by their index in the file. A parent always comes before its children. */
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
export function latestOnBranch(tree: EntryTree, tip: number, limit: number): number {
	let at = tip;
	while (at > limit) {
		const { parent, jump, straightFrom } = nodeAt(tree, at);
		if (straightFrom <= limit) return limit;
		at = jump > limit ? jump : parent;
	}
	return at;
}
