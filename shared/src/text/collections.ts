export const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + number, 0);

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

/** As `Map.groupBy`, for the code that also runs in a shell on Node 20. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
	const groups = new Map<Key, Item[]>();
	for (const item of items) getOrInsert(groups, keyOf(item), () => []).push(item);
	return groups;
}

/** How many items pass the test, by binary search. All those that pass must come first. */
export function countLeading<Item>(items: ArrayLike<Item>, test: (item: Item) => boolean): number {
	let low = 0;
	let high = items.length;
	while (low < high) {
		const middle = (low + high) >> 1;
		const item = items[middle];
		if (item !== undefined && test(item)) low = middle + 1;
		else high = middle;
	}
	return low;
}
