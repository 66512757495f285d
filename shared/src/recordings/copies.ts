// Forks, clones and exports copy a session's history, with its payments. This file tells a copy from the original.
import { hash } from "node:crypto";
import { totalOf } from "../cost/index.ts";
import type { Charge } from "../cost/ledger/index.ts";
import { fieldsOf } from "../text/index.ts";

/** 48 bits, which a JavaScript number holds exactly. */
const KEY_HEX_DIGITS = 12;
const NO_ID = 0;
/** A period can hold half a million payments. A hash table of plain numbers takes less memory than a `Set` of keys. */
const BUCKETS = 1 << 14;

const numberFor = (text: string): number => Number.parseInt(hash("sha1", text).slice(0, KEY_HEX_DIGITS), 16);

/** pi's ids are hexadecimal numbers already, and need no hash. Adding 1 keeps them apart from `NO_ID`. */
const numberForId = (id: string): number => (/^[\da-f]{8}$/.test(id) ? Number.parseInt(id, 16) + 1 : numberFor(id));

/** A payment's key, which is the same in every copy: a hash of its content, and its id if the file has ids. */
export function keyOf(entry: unknown, { model, payment }: Charge): [content: number, id: number] {
	const { id, timestamp, message } = fieldsOf(entry);
	const facts = [timestamp, fieldsOf(message).timestamp, model, payment.tokens, totalOf(payment.cost)];
	return [numberFor(JSON.stringify(facts)), typeof id === "string" ? numberForId(id) : NO_ID];
}

export type Originals = ReturnType<typeof createOriginals>;

/** The keys of the payments read so far. `add` takes them, and a bucket holds them, as content, id, content, id. */
export function createOriginals() {
	const buckets = Array.from({ length: BUCKETS }, (): number[] => []);
	return {
		/** pi adds ids to an old file when it opens the file, so either the copy or the original may lack an id. */
		has(content: number, id: number): boolean {
			const bucket = buckets[content % BUCKETS] ?? [];
			for (let at = 0; at < bucket.length; at += 2)
				if (bucket[at] === content && (bucket[at + 1] === id || bucket[at + 1] === NO_ID || id === NO_ID)) return true;
			return false;
		},
		/** Call this only after reading a whole file, since two payments in one file are never copies of each other. */
		add(keys: ArrayLike<number>): void {
			for (let at = 0; at < keys.length; at += 2) {
				const content = keys[at] ?? 0;
				buckets[content % BUCKETS]?.push(content, keys[at + 1] ?? NO_ID);
			}
		},
	};
}
