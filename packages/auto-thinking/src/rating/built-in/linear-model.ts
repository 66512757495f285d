// A softmax regression over hashed features. The rating and the kind of work each have one such model.
import { sum } from "@pi-lean/core/text";

/** Each feature, such as a word, is hashed into one of this many slots. Training sees about as many features. */
export const FEATURE_SLOTS = 1 << 17;

/** The value of each slot that a text fills. */
export type Features = Map<number, number>;

export interface LinearModel {
	/** For each slot, one weight for each label. */
	weights: ArrayLike<number>;
	/** What a weight of 1 stands for. The shipped weights are whole numbers of one byte. */
	scale: number;
}

/** The FNV-1a hash of the feature, reduced to the number of a slot. */
function slotOf(feature: string): number {
	let hash = 0x811c9dc5;
	for (let at = 0; at < feature.length; at++) hash = Math.imul(hash ^ feature.charCodeAt(at), 0x01000193);
	return ((hash >>> 15) ^ hash) & (FEATURE_SLOTS - 1);
}

/** Adds one feature of the given value for each name. A `family`, such as "word", prefixes the names. */
export function addEach(features: Features, family: string, names: readonly string[], value: number): void {
	for (const name of new Set(names)) {
		const slot = slotOf(`${family}:${name}`);
		features.set(slot, (features.get(slot) ?? 0) + value);
	}
}

/** Adds a family whose vector has the length `value`, so that a long prompt's many words do not drown out the rest. */
export function addShared(features: Features, family: string, names: readonly string[], value: number): void {
	addEach(features, family, names, value / Math.sqrt(new Set(names).size));
}

/** The probability of each label, in the order of the weights. */
export function probabilities({ weights, scale }: LinearModel, features: Features): number[] {
	const labelCount = weights.length / FEATURE_SLOTS;
	const scores = new Array<number>(labelCount).fill(0);
	for (const [slot, value] of features)
		for (let label = 0; label < labelCount; label++)
			scores[label] = (scores[label] ?? 0) + scale * value * (weights[slot * labelCount + label] ?? 0);
	const highest = Math.max(...scores);
	const odds = scores.map((score) => Math.exp(score - highest));
	const total = sum(odds);
	return odds.map((each) => each / total);
}
