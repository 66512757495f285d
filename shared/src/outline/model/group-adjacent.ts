export type NonEmpty<Item> = [Item, ...Item[]];

export const lastOf = <Item>(items: NonEmpty<Item>): Item => items.at(-1) ?? items[0];

/** Splits the items into groups, in their order. An item starts a new group unless it `continues` the latest one. */
export function groupAdjacent<Item>(
	items: readonly Item[],
	continues: (group: NonEmpty<Item>, item: Item) => boolean,
): NonEmpty<Item>[] {
	const groups: NonEmpty<Item>[] = [];
	for (const item of items) {
		const group = groups.at(-1);
		if (group && continues(group, item)) group.push(item);
		else groups.push([item]);
	}
	return groups;
}
