// What the user could do about the bill, costliest first.
import { formatCount, formatDollars, printable } from "@pi-lean/core/text";
import { type AdviceTopic, MISSES_BY } from "../scan/advice-topics.ts";
import type { DaySums, Sums } from "../scan/sums.ts";

/** The packages whose commands the advice names. Each has a command of this name. */
export type PackageName = "smart-reader" | "xray" | "auto-thinking";

export interface Advice {
	/** Following the advice saves a part of these dollars, unless the text says otherwise. */
	cost: number;
	/** The rest of a sentence that starts with `cost`, such as "went on a cache miss". */
	text: string;
	/** What to do. A command comes last, after a colon, so that it can be copied to the end of the line. */
	action: string;
	/** The package that the action depends on. */
	needs?: PackageName;
	/** What the user must do before the action. */
	firstStep?: string;
}

const MAX_LINES = 5;
/** Less than either of these is not worth changing anything for. */
const MIN_DOLLARS = 0.05;
const MIN_SHARE = 0.02;

export function advise(topics: DaySums["topics"], { cost: total }: Sums): Advice[] {
	const costOf = (topic: AdviceTopic) => topics.get(topic)?.cost ?? 0;
	function misses(topic: AdviceTopic): string {
		const times = topics.get(topic)?.times ?? 0;
		return times === 1 ? "a cache miss" : `${formatCount(times)} cache misses`;
	}
	const spentOn = (topic: AdviceTopic, what: string, action: string, needs?: PackageName): Advice => ({
		cost: costOf(topic),
		text: `went on ${what}`,
		action,
		needs,
	});
	const missedAfter = (topic: AdviceTopic, what: string, action: string, needs?: PackageName) =>
		spentOn(topic, `${misses(topic)} after ${what}`, action, needs);
	const all: Advice[] = [
		spentOn(
			"unfolded calls",
			"resending old tool calls in long conversations that were not folded",
			"see what folding would save: /smart-reader what-if",
			"smart-reader",
		),
		spentOn(
			"unused tools",
			"declaring extensions' tools in conversations that never called them",
			"load rarely used tools on demand: /xray trim",
			"xray",
		),
		...[...topics.keys()]
			.filter((topic) => topic.startsWith(MISSES_BY))
			.map((topic) =>
				missedAfter(
					topic,
					`${printable(topic.slice(MISSES_BY.length))} changed what had been sent`,
					"stop that in the extension's settings, or turn it off. See each change: /xray cache",
					"xray",
				),
			),
		missedAfter("changes of earlier messages", "earlier messages were changed", "see each change: /xray cache", "xray"),
		spentOn(
			"misses of the provider",
			`${misses("misses of the provider")} that no change of the request explains`,
			"check that your provider or gateway caches prompts for this model, or use another",
		),
		spentOn(
			"large standing prompt",
			"resending a large system prompt and its tools",
			"see who adds what, and turn it off: /xray",
			"xray",
		),
		spentOn(
			"unrated deep reasoning",
			"reasoning at a level fixed at high or above",
			"let pi-auto-thinking choose, or for easy work: /thinking medium",
		),
		{
			cost: costOf("misses that a long cache avoids") - costOf("price of a long cache"),
			text: `would be saved by a one-hour cache, net of its price: ${misses("misses that a long cache avoids")} followed a shorter pause`,
			action: "start pi like this: PI_CACHE_RETENTION=long pi",
		},
		missedAfter(
			"misses after long breaks",
			"breaks of over an hour",
			"when you come back to other work, start afresh: /new",
		),
		missedAfter("changes of model", "changes of model", "choose the model before the first prompt: /model"),
		missedAfter(
			"user's changes of level",
			"changes of thinking level",
			"choose the level before the first prompt: /thinking",
		),
		missedAfter(
			"automatic changes of level",
			"pi-auto-thinking changed the level",
			"in long conversations: /auto-thinking off",
			"auto-thinking",
		),
		missedAfter(
			"changes of tools or prompt",
			"the tools or the system prompt changed",
			"switch things before the first prompt. See who owns each: /xray",
			"xray",
		),
		{
			cost: costOf("warming") - costOf("misses that warming avoided"),
			text: `went on keeping the cache warm, beyond the ${formatDollars(costOf("misses that warming avoided"))} of misses that it avoided`,
			action: `set "cacheWarming": "streaming" in pi's settings.json`,
		},
		spentOn(
			"classifier calls",
			"rating prompts with a model",
			`set "classifier": "builtin" in pi-auto-thinking's config`,
			"auto-thinking",
		),
		{
			cost: -costOf("saved by the readers"),
			text: "is what pi-smart-reader and pi-bulk-read cost beyond what they saved",
			action: "if your work stays like this, turn them off: pi config",
		},
	];
	return all
		.filter(({ cost }) => cost >= Math.max(MIN_DOLLARS, MIN_SHARE * total))
		.sort((a, b) => b.cost - a.cost)
		.slice(0, MAX_LINES);
}

/** Adds how to install a missing package. Advice to change auto-thinking is dropped instead if that is missing. */
export const withInstallSteps = (advice: Advice[], isInstalled: (name: PackageName) => boolean): Advice[] =>
	advice.flatMap((each) => {
		const { needs } = each;
		if (!needs || isInstalled(needs)) return each;
		// An installed package is a copy, so the path of the user's clone is unknown here.
		const firstStep = `install pi-${needs}, in a clone of pi-lean: npm run add ${needs}`;
		return needs === "auto-thinking" ? [] : { ...each, firstStep };
	});
