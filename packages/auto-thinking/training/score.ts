import type { Rating } from "../src/levels.ts";
import type { Labelled } from "./prompts.ts";

export type Answered = Labelled & { answer: Rating };

const isHard = (rating: Rating): boolean => rating === "high" || rating === "xhigh";

export function score(all: readonly Answered[]): Record<string, string | number> {
	function share(among: (label: Rating) => boolean, counts: (each: Answered) => boolean): string {
		const own = all.filter(({ label }) => among(label));
		return own.length > 0 ? `${((100 * own.filter(counts).length) / own.length).toFixed(1)}%` : "";
	}
	return {
		prompts: all.length,
		exact: share(Boolean, ({ label, answer }) => answer === label),
		"hard rated low": share(isHard, ({ answer }) => answer === "low"),
		"hard rated keep": share(isHard, ({ answer }) => answer === "keep"),
		"hard rated hard": share(isHard, ({ answer }) => isHard(answer)),
		"low rated hard": share(
			(label) => label === "low",
			({ answer }) => isHard(answer),
		),
		"keep found": share(
			(label) => label === "keep",
			({ answer }) => answer === "keep",
		),
	};
}
