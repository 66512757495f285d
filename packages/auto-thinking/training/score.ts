import type { Rating } from "../src/levels.ts";
import type { Labelled } from "./prompts.ts";

export type Answered = Labelled & { answer: Rating };

const isHard = (rating: Rating): boolean => rating === "high" || rating === "xhigh";

function share<Item>(items: readonly Item[], counts: (item: Item) => boolean): string {
	return items.length > 0 ? `${((100 * items.filter(counts).length) / items.length).toFixed(1)}%` : "";
}

/** How well answers agree with labels. */
export function score(all: readonly Answered[]): Record<string, string | number> {
	const hard = all.filter(({ label }) => isHard(label));
	const low = all.filter(({ label }) => label === "low");
	const keep = all.filter(({ label }) => label === "keep");
	return {
		prompts: all.length,
		exact: share(all, ({ label, answer }) => answer === label),
		"hard rated low": share(hard, ({ answer }) => answer === "low"),
		"hard rated keep": share(hard, ({ answer }) => answer === "keep"),
		"hard rated hard": share(hard, ({ answer }) => isHard(answer)),
		"low rated hard": share(low, ({ answer }) => isHard(answer)),
		"keep found": share(keep, ({ answer }) => answer === "keep"),
	};
}

/** How the answers to one set of prompts are spread over the ratings. */
export const spreadOf = (answers: readonly Rating[]): Record<string, string | number> => ({
	prompts: answers.length,
	keep: answers.filter((answer) => answer === "keep").length,
	low: answers.filter((answer) => answer === "low").length,
	medium: answers.filter((answer) => answer === "medium").length,
	"high or above": share(answers, isHard),
});
