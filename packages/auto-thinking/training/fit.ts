// Softmax regression by stochastic gradient descent. The same prompts always give the same weights.
import { hash } from "node:crypto";
import { RATINGS, type Rating } from "../src/levels.ts";
import { FEATURE_SLOTS, featuresOf } from "../src/rating/built-in/features.ts";
import { probabilities } from "../src/rating/built-in/model.ts";
import type { Labelled } from "./prompts.ts";

const EPOCHS = 12;
const LEARNING_RATE = 0.15;
/** The share of every weight that is lost in an epoch, at the full rate. */
const DECAY = 0.16;
/** How much one prompt counts. Written ones add other languages and subjects, but people do not write like that. */
const REAL_EMPHASIS = 1.5;
const WRITTEN_EMPHASIS = 0.5;
const LARGEST_BYTE = 127;
/** About how often each rating occurs in real use. The written prompts hold more hard ones, to learn them from. */
const SHARES: Record<Rating, number> = { keep: 0.2, low: 0.35, medium: 0.3, high: 0.12, xhigh: 0.03 };

/** Changes with all that the weights are made from, except the real prompts, which the repository does not hold. */
export function fingerprintOf(written: readonly Labelled[]): string {
	const settings = [EPOCHS, LEARNING_RATE, DECAY, REAL_EMPHASIS, WRITTEN_EMPHASIS, SHARES];
	return hash("sha1", JSON.stringify([settings, written.map(({ prompt, label }) => [label, ...featuresOf(prompt)])]));
}

function shuffled<T>(items: readonly T[], seed: number): T[] {
	const keyed = items.map((item, index) => ({ item, key: hash("sha1", `${seed} ${index}`) }));
	return keyed.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ item }) => item);
}

export function fit(real: readonly Labelled[], written: readonly Labelled[]): { weights: Int8Array; scale: number } {
	const counts = new Map(RATINGS.map((rating) => [rating, written.filter(({ label }) => label === rating).length]));
	const balanceOf = (label: Rating) => (SHARES[label] * written.length) / (counts.get(label) ?? 1);
	const examples = [
		...real.map((each) => ({ ...each, emphasis: REAL_EMPHASIS })),
		...written.map((each) => ({ ...each, emphasis: WRITTEN_EMPHASIS * balanceOf(each.label) })),
	].map((each) => ({ ...each, features: featuresOf(each.prompt) }));
	let weights = new Float64Array(FEATURE_SLOTS * RATINGS.length);
	for (let epoch = 0; epoch < EPOCHS; epoch++) {
		const pace = 1 - epoch / EPOCHS;
		weights = weights.map((weight) => weight * (1 - DECAY * pace));
		for (const { features, label, emphasis } of shuffled(examples, epoch)) {
			for (const [rating, chance] of probabilities({ weights, scale: 1 }, features).entries()) {
				const step = LEARNING_RATE * pace * emphasis * (Number(RATINGS[rating] === label) - chance);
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
