// Forks, clones and exports copy a session's history, with its payments. Each of those was made only once.
import { type Charge, totalOf } from "../bill/index.ts";
import { fieldsOf, hashText } from "../text/index.ts";

/** Two of these add up to less than the largest whole number that is exact. */
const HEX_DIGITS = 13;

const numberFor = (text: string): number => Number.parseInt(hashText(text).slice(0, HEX_DIGITS), 16);

/** What a payment is known by in every copy: a number for what it says, and one for its id. pi's first format has none. */
export type PaymentKey = [content: number, id: number];

export function keyOf(entry: unknown, { model, payment }: Charge): PaymentKey {
	const { id, timestamp, message } = fieldsOf(entry);
	const facts = [timestamp, fieldsOf(message).timestamp, model, payment.tokens, totalOf(payment.cost)];
	return [numberFor(JSON.stringify(facts)), typeof id === "string" ? numberFor(id) : 0];
}

export interface Originals {
	/** Whether an earlier file held this payment. pi gives an old file ids when it opens it, so either may lack one. */
	has(key: PaymentKey): boolean;
	/** Called once a whole file is read, since two payments of one file are never copies of each other. */
	add(keys: Iterable<PaymentKey>): void;
}

export function createOriginals(): Originals {
	const [contents, wholeKeys] = [new Set<number>(), new Set<number>()];
	return {
		has: ([content, id]) =>
			contents.has(content) && (id === 0 || wholeKeys.has(content + id) || wholeKeys.has(content)),
		add(keys) {
			for (const [content, id] of keys) {
				contents.add(content);
				wholeKeys.add(content + id);
			}
		},
	};
}
