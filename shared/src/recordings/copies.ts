// Forks, clones and exports copy a session's history, with its payments. Each of those was made only once.
import { hash } from "node:crypto";
import { totalOf } from "../cost/index.ts";
import type { Charge } from "../cost/ledger/index.ts";
import { fieldsOf } from "../text/index.ts";

/** 48 bits, which a JavaScript number holds exactly. */
const KEY_HEX_DIGITS = 12;
const NO_ID = 0;
/** A period can hold half a million payments. Spread over this many lists of plain numbers, they take little room. */
const LISTS = 1 << 14;

const numberFor = (text: string): number => Number.parseInt(hash("sha1", text).slice(0, KEY_HEX_DIGITS), 16);

/** pi's own ids are numbers already, and need no hash. */
const numberForId = (id: string): number => (/^[\da-f]{8}$/.test(id) ? Number.parseInt(id, 16) + 1 : numberFor(id));

/** What a payment is known by in every copy: a number for what it says, and one for its id. pi's first format has none. */
export function keyOf(entry: unknown, { model, payment }: Charge): [content: number, id: number] {
	const { id, timestamp, message } = fieldsOf(entry);
	const facts = [timestamp, fieldsOf(message).timestamp, model, payment.tokens, totalOf(payment.cost)];
	return [numberFor(JSON.stringify(facts)), typeof id === "string" ? numberForId(id) : NO_ID];
}

export interface Originals {
	/** Whether an earlier file held this payment. pi gives an old file ids when it opens it, so either may lack one. */
	has(content: number, id: number): boolean;
	/**
	 * Takes the numbers of some keys, one after the other. It is called once a whole file is read, since two payments of
	 * one file are never copies of each other.
	 */
	add(keys: ArrayLike<number>): void;
}

export function createOriginals(): Originals {
	const lists = Array.from({ length: LISTS }, (): number[] => []);
	return {
		has(content, id) {
			const list = lists[content % LISTS] ?? [];
			for (let at = 0; at < list.length; at += 2)
				if (list[at] === content && (list[at + 1] === id || list[at + 1] === NO_ID || id === NO_ID)) return true;
			return false;
		},
		add(keys) {
			for (let at = 0; at < keys.length; at += 2) {
				const content = keys[at] ?? 0;
				lists[content % LISTS]?.push(content, keys[at + 1] ?? NO_ID);
			}
		},
	};
}
