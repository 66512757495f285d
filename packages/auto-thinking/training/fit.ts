// Softmax regression by stochastic gradient descent. The same examples always give the same weights.
import { hash } from "node:crypto";
import { sum } from "@pi-lean/core/text";
import { FEATURE_SLOTS, type Features, probabilities } from "../src/rating/built-in/linear-model.ts";

const EPOCHS = 20;
const LARGEST_BYTE = 127;

export interface Example {
	features: Features;
	/** For each label, whether it may be the right one. A prompt may be known only not to have some labels. */
	isPossible: boolean[];
	/** How much the example counts. */
	emphasis: number;
}

export interface TrainingSet {
	examples: Example[];
	learningRate: number;
	/** The share of every weight that is lost in the first epoch. Later epochs lose less, as they also learn less. */
	decay: number;
	/** The share of an example's features that is hidden each time, so that no answer rests on a few chance words. */
	dropout: number;
}

/** Changes with everything that the weights are made from. */
export function fingerprintOf({ examples, ...settings }: TrainingSet): string {
	const plainExamples = examples.map(({ features, ...rest }) => [rest, ...features]);
	return hash("sha1", JSON.stringify([EPOCHS, settings, plainExamples]));
}

function shuffled<T>(items: readonly T[], random: () => number): T[] {
	const keyed = items.map((item) => ({ item, key: random() }));
	return keyed.sort((a, b) => a.key - b.key).map(({ item }) => item);
}

/** Numbers from 0 up to 1 that are the same in every run, from a linear congruential generator. */
function repeatableRandom(): () => number {
	let state = 1;
	return () => {
		state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
		return state / 2 ** 32;
	};
}

/** The features that stay are scaled up, so that their sum is the same on average. */
function withDropout(example: Example, dropout: number, random: () => number): Example {
	const features: Features = new Map();
	for (const [slot, value] of example.features) if (random() >= dropout) features.set(slot, value / (1 - dropout));
	return { ...example, features };
}

/** Moves probability from the labels that are ruled out to the possible ones, in the shares that those already have. */
function learnFrom(example: Example, weights: Float64Array, rate: number): void {
	const { features, isPossible, emphasis } = example;
	const chances = probabilities({ weights, scale: 1 }, features);
	const chanceOfPossible = sum(chances.filter((_, label) => isPossible[label]));
	const errors = chances.map((chance, label) => (isPossible[label] ? chance / chanceOfPossible : 0) - chance);
	const steps = errors.map((error) => rate * emphasis * error);
	for (const [slot, value] of features)
		for (let label = 0; label < steps.length; label++) {
			const at = slot * steps.length + label;
			weights[at] = (weights[at] ?? 0) + (steps[label] ?? 0) * value;
		}
}

export function fit({ examples, learningRate, decay, dropout }: TrainingSet): {
	weights: Int8Array;
	scale: number;
} {
	const random = repeatableRandom();
	let weights = new Float64Array(FEATURE_SLOTS * (examples[0]?.isPossible.length ?? 0));
	for (let epoch = 0; epoch < EPOCHS; epoch++) {
		const pace = 1 - epoch / EPOCHS;
		weights = weights.map((weight) => weight * (1 - decay * pace));
		for (const example of shuffled(examples, random))
			learnFrom(withDropout(example, dropout, random), weights, learningRate * pace);
	}
	const largest = weights.reduce((most, weight) => Math.max(most, Math.abs(weight)));
	const scale = Number((largest / LARGEST_BYTE).toPrecision(6));
	return { weights: Int8Array.from(weights, (weight) => Math.round(weight / scale)), scale };
}
