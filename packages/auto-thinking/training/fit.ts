// Softmax regression by stochastic gradient descent. The same prompts always give the same weights.
import { hash } from "node:crypto";
import { featuresOf, SLOTS } from "../src/builtin/features.ts";
import { probabilities } from "../src/builtin/model.ts";
import { RATINGS } from "../src/levels.ts";
import type { Labelled } from "./prompts.ts";

const EPOCHS = 16;
const RATE = 0.5;
/** The share of every weight that is lost in an epoch, at the full rate. */
const DECAY = 0.12;
const LARGEST_BYTE = 127;

export function shuffled<T>(items: readonly T[], seed: number): T[] {
	const keyed = items.map((item, index) => ({ item, key: hash("sha1", `${seed} ${index}`) }));
	return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ item }) => item);
}

export function fit(prompts: readonly Labelled[]): { weights: Int8Array; scale: number } {
	const examples = prompts.map(({ prompt, label }) => ({ features: featuresOf(prompt), label }));
	let weights = new Float64Array(SLOTS * RATINGS.length);
	for (let epoch = 0; epoch < EPOCHS; epoch++) {
		const pace = 1 - epoch / EPOCHS;
		weights = weights.map((weight) => weight * (1 - DECAY * pace));
		for (const { features, label } of shuffled(examples, epoch)) {
			for (const [rating, chance] of probabilities({ weights, scale: 1 }, features).entries()) {
				const step = RATE * pace * (Number(RATINGS[rating] === label) - chance);
				for (const [slot, value] of features) {
					const at = slot * RATINGS.length + rating;
					weights[at] = (weights[at] ?? 0) + step * value;
				}
			}
		}
	}
	const scale = Number(
		(weights.reduce((most, weight) => Math.max(most, Math.abs(weight))) / LARGEST_BYTE).toPrecision(6),
	);
	return { weights: Int8Array.from(weights, (weight) => Math.round(weight / scale)), scale };
}
