// A result suggests a follow-up call for what it left out. If that call has more paths than the budget can print, it
// refers to a saved list instead, as `more:<id>+<start>`.
import { hashText } from "@pi-lean/core/text";
import type { Target } from "./target.ts";

const ID_CHARS = 8;
const REFERENCE = /^more:([0-9a-f]{8})(?:\+(\d{1,9}))?$/;
export const LONGEST_REFERENCE = `more:${"0".repeat(ID_CHARS)}+9999999`;

export type SavedList = [id: string, targets: Target[]];

export interface SavedLists {
	find(id: string): Target[] | undefined;
	/** The lists that this call has looked up, so that its follow-up can point further into one. */
	used: Map<string, Target[]>;
}

/** The targets that an address refers to, if it is a `more:` address. */
export function listedTargets(address: string, lists: SavedLists): Target[] | undefined {
	const [, id, start] = REFERENCE.exec(address) ?? [];
	if (!id) return undefined;
	const list = lists.find(id);
	if (!list) return [{ path: address, problem: "this conversation has no such list; ask for the paths again" }];
	lists.used.set(id, list);
	return list.slice(Number(start ?? 0));
}

/** A `more:` address for these targets. It points into a used list that ends with them, or else to a `created` one. */
export function referTo(targets: Target[], used: SavedLists["used"]): { address: string; created?: SavedList } {
	const json = JSON.stringify(targets);
	for (const [id, list] of used) {
		const start = list.length - targets.length;
		if (start >= 0 && JSON.stringify(list.slice(start)) === json) return { address: `more:${id}+${start}` };
	}
	const id = hashText(json).slice(0, ID_CHARS);
	return { address: `more:${id}`, created: [id, targets] };
}
