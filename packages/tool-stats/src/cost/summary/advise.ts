// What the user could do about the bill, costliest first.
import { formatCount, formatDollars, printable } from "@pi-lean/core/text";
import { type Lead, MISSES_BY } from "../scan/leads.ts";
import type { DaySums, Sums } from "../scan/sums.ts";

export interface Advice {
	/** The money that it is about. Acting on it saves a part of that, unless the text says otherwise. */
	cost: number;
	/** Reads on from the amount. */
	text: string;
	/** The command or setting. */
	action: string;
}

const MAX_LINES = 5;
/** Less than either of these is not worth changing anything for. */
const [MIN_DOLLARS, MIN_SHARE] = [0.05, 0.02];

export function advise(leads: DaySums["leads"], { cost: total }: Sums): Advice[] {
	const costOf = (lead: Lead) => leads.get(lead)?.cost ?? 0;
	function misses(lead: Lead): string {
		const times = leads.get(lead)?.times ?? 0;
		return times === 1 ? "a cache miss" : `${formatCount(times)} cache misses`;
	}
	const spentOn = (lead: Lead, what: string, action: string) => ({
		cost: costOf(lead),
		text: `went on ${what}`,
		action,
	});
	const missedAfter = (lead: Lead, what: string, action: string) =>
		spentOn(lead, `${misses(lead)} after ${what}`, action);
	const all: Advice[] = [
		spentOn(
			"unfolded calls",
			"resending old tool calls in long conversations that were not folded",
			"pi-smart-reader what-if shows what folding would save",
		),
		spentOn(
			"unused tools",
			"declaring extensions' tools in conversations that never called them",
			"/xray trim defers the tools that cost more to declare than to load",
		),
		...[...leads.keys()]
			.filter((lead) => lead.startsWith(MISSES_BY))
			.map((lead) =>
				missedAfter(
					lead,
					`${printable(lead.slice(MISSES_BY.length))} changed what had been sent`,
					"/xray cache shows each change; stop it in that extension's settings, or turn it off in /xray",
				),
			),
		missedAfter("changes of earlier messages", "earlier messages were changed", "/xray cache shows each change"),
		spentOn(
			"misses of the provider",
			`${misses("misses of the provider")} that no change of the request explains`,
			"check that your provider or gateway caches prompts for this model, or use another",
		),
		spentOn(
			"large standing prompt",
			"resending a large system prompt and its tools",
			"/xray shows who adds what, and turns it off",
		),
		spentOn(
			"unrated deep reasoning",
			"reasoning at a level fixed at high or above",
			"/thinking medium for easy work, or let pi-auto-thinking choose",
		),
		{
			cost: costOf("misses that a long cache avoids") - costOf("price of a long cache"),
			text: `would be saved by a one-hour cache, net of its price: ${misses("misses that a long cache avoids")} followed a shorter pause`,
			action: "start pi with PI_CACHE_RETENTION=long",
		},
		missedAfter("misses after long breaks", "breaks of over an hour", "/new when you come back to other work"),
		missedAfter("changes of model", "changes of model", "/model before the first prompt, or after /new or /compact"),
		missedAfter(
			"own changes of level",
			"changes of thinking level",
			"/thinking before the first prompt, or after /new or /compact",
		),
		missedAfter(
			"automatic changes of level",
			"pi-auto-thinking changed the level",
			"/auto-thinking off in long conversations",
		),
		missedAfter(
			"changes of tools or prompt",
			"the tools or the system prompt changed",
			"/xray shows who owns each; switch things before the first prompt",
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
		),
		{
			cost: -costOf("saved by the readers"),
			text: "is what pi-smart-reader and pi-bulk-read cost beyond what they saved",
			action: "turn them off in /xray or pi config, if your work stays like this",
		},
	];
	return all
		.filter(({ cost }) => cost >= Math.max(MIN_DOLLARS, MIN_SHARE * total))
		.sort((a, b) => b.cost - a.cost)
		.slice(0, MAX_LINES);
}
