// Small operations on maps, sets and lists that the index uses throughout.

/** The value under the key. If the map has none, it is made and kept. */
export function getOrInsert<Key, Value>(
	map: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
	key: Key,
	make: () => NoInfer<Value>,
): Value {
	const known = map.get(key);
	if (known !== undefined) return known;
	const made = make();
	map.set(key, made);
	return made;
}

/** Adds to the total under the key, and returns the new total. */
export function addTo<Key>(totals: Map<Key, number>, key: Key, amount = 1): number {
	const total = (totals.get(key) ?? 0) + amount;
	totals.set(key, total);
	return total;
}

/** Adds the item to `seen`, and tells whether it was there before. */
export const wasSeen = <Item>(seen: Set<Item>, item: Item): boolean => seen.size === seen.add(item).size;

/** The highest score first. Equal scores are ordered by `pathOf` if that is given, and otherwise keep their order. */
export function byScore<Item>(items: Iterable<Item>, scoreOf: (item: Item) => number, pathOf?: (item: Item) => string) {
	const byPath = (a: Item, b: Item) => (pathOf ? (pathOf(a) < pathOf(b) ? -1 : 1) : 0);
	return Array.from(items, (item) => ({ item, score: scoreOf(item) }))
		.sort((a, b) => b.score - a.score || byPath(a.item, b.item))
		.map(({ item }) => item);
}
