// Small operations on sets and lists that the index uses throughout.

/** Adds the item to `seen`, and tells whether it was there before. */
export const wasSeen = <Item>(seen: Set<Item>, item: Item): boolean => seen.size === seen.add(item).size;

/** The highest score first. Equal scores are ordered by `pathOf` if that is given, and otherwise keep their order. */
export function byScore<Item>(items: Iterable<Item>, scoreOf: (item: Item) => number, pathOf?: (item: Item) => string) {
	const byPath = (a: Item, b: Item) => (pathOf ? (pathOf(a) < pathOf(b) ? -1 : 1) : 0);
	return Array.from(items, (item) => ({ item, score: scoreOf(item) }))
		.sort((a, b) => b.score - a.score || byPath(a.item, b.item))
		.map(({ item }) => item);
}
