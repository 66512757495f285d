// The text of `/xray cache`, and the warning about misses that recur.
import { MISS_REASONS } from "@pi-lean/core/cost/ledger";
import { describeIdle, formatDollars, plural, printable, shortCount, sum } from "@pi-lean/core/text";
import { nonEmpty } from "../non-empty.ts";
import type { MissDetails } from "./explain-miss.ts";
import type { CacheHistory, PricedMiss } from "./list-misses.ts";

/** A cause gets a warning once it has this many misses, and their cost reaches both of the minimums below. */
export const RECURRING_MISSES = 3;
const MIN_DOLLARS = 0.1;
const MIN_SHARE_OF_BILL = 0.1;

/** Of consecutive misses with the same cause, only this many of the latest are listed one by one. */
const MAX_LISTED_IN_A_STREAK = 3;

const isUnintended = ({ reason }: PricedMiss): boolean =>
	["tools", "prompt", "messages", "setting", "provider"].includes(reason);

const causeKeyOf = ({ reason, owner }: PricedMiss): string => (owner ? `${reason} ${owner}` : reason);

const unintendedByCause = (misses: readonly PricedMiss[]) => [...Map.groupBy(misses.filter(isUnintended), causeKeyOf)];

const dollarsOf = (misses: readonly PricedMiss[]): number => sum(misses.map(({ dollars }) => dollars));

function describeChange(reason: PricedMiss["reason"], name: string | undefined): string {
	if (reason === "tools") return name ? `the tool ${name}` : "the tools";
	if (reason === "prompt") return name ? `the prompt's <${name}> section` : "the system prompt";
	return reason === "setting" ? `the setting ${name}` : "earlier messages";
}

function adviceFor({ reason, owner }: PricedMiss): string {
	if (reason === "provider")
		return "Check that your provider or gateway caches prompts for this model, or use another.";
	if (owner) return `Look for a setting of ${owner} that stops this, or turn it off in /xray.`;
	if (reason === "tools")
		return "Switch tools before the first prompt. If an extension does it, /xray can turn that off.";
	return "Look for an extension that does this: /xray lists them, and can turn each off.";
}

/** The unintended causes that have recurred and cost real money, each with its misses, costliest first. */
export function recurringMisses({ misses, dollars }: CacheHistory): [cause: string, misses: PricedMiss[]][] {
	const minDollars = Math.max(MIN_DOLLARS, MIN_SHARE_OF_BILL * dollars);
	return unintendedByCause(misses)
		.filter(([, group]) => group.length >= RECURRING_MISSES && dollarsOf(group) >= minDollars)
		.sort(([, a], [, b]) => dollarsOf(b) - dollarsOf(a));
}

export function describeRecurring(group: readonly PricedMiss[], { requests, dollars }: CacheHistory): string {
	const [miss] = group;
	if (!miss) return "";
	const sharedName = group.every(({ name }) => name === miss.name) ? miss.name : undefined;
	const cause =
		miss.reason === "provider"
			? "although no change explains it"
			: `because ${miss.owner || "something"} keeps changing ${describeChange(miss.reason, sharedName)}`;
	const cost = `That has cost ${formatDollars(dollarsOf(group))} of this conversation's ${formatDollars(dollars)}.`;
	const count = `${group.length} of ${requests} requests`;
	return printable(`the prompt cache missed on ${count}, ${cause}. ${cost} ${adviceFor(miss)}`);
}

function describeCause(miss: PricedMiss, details: MissDetails | undefined): string {
	const { reason, name, owner, idleMs, isOurs } = miss;
	if (reason === "fold") return "pi-smart-reader folded or unfolded calls (intended)";
	if (reason === "load") return `the model loaded ${name} (intended)`;
	if (reason === "pause") return `a pause of ${describeIdle(idleMs)}`;
	if (isOurs)
		return `${MISS_REASONS[reason]} by ${reason === "level" ? "pi-auto-thinking" : "pi-smart-reader"} (intended)`;
	if (reason === "unknown") return "unknown: xray did not see the request before it";
	if (reason === "provider" || !isUnintended(miss)) return MISS_REASONS[reason];
	return `${owner ? `${owner}: ` : ""}${details?.summary ?? `a change of ${describeChange(reason, name)}`}`;
}

function missLine(requests: string, misses: readonly PricedMiss[], cause: string): string {
	const dollars = dollarsOf(misses);
	const tokens = shortCount(Math.round(sum(misses.map((miss) => miss.tokens))));
	return `${requests.padStart(8)} ${tokens.padStart(6)} ${(dollars > 0 ? formatDollars(dollars) : "").padStart(7)}  ${cause}`;
}

function linesOfMiss(miss: PricedMiss, allDetails: ReadonlyMap<string, MissDetails>): string[] {
	const details = isUnintended(miss) ? allDetails.get(miss.recordId ?? "") : undefined;
	const { before, after } = details?.excerpt ?? {};
	const line = missLine(String(miss.request), [miss], describeCause(miss, details));
	return nonEmpty([line, before && `       − ${before}`, after && `       + ${after}`]);
}

/** Groups consecutive unintended misses that share a cause. Any other miss is a group of its own. */
function streaksOf(misses: readonly PricedMiss[]): PricedMiss[][] {
	const streaks: PricedMiss[][] = [];
	for (const miss of misses) {
		const streak = streaks.at(-1);
		if (streak?.[0] && isUnintended(miss) && causeKeyOf(streak[0]) === causeKeyOf(miss)) streak.push(miss);
		else streaks.push([miss]);
	}
	return streaks;
}

function linesOfStreak(streak: PricedMiss[], details: ReadonlyMap<string, MissDetails>): string[] {
	const lines = (misses: PricedMiss[]) => misses.flatMap((miss) => linesOfMiss(miss, details));
	const summed = streak.slice(0, -MAX_LISTED_IN_A_STREAK);
	if (summed.length < 2) return lines(streak);
	const range = `${summed[0]?.request}-${summed.at(-1)?.request}`;
	const sumLine = missLine(range, summed, `${summed.length} misses with the same cause as the next`);
	return [sumLine, ...lines(streak.slice(summed.length))];
}

/** `details` are by the id of each miss's record. The totals come last, where a long list leaves them on the screen. */
export function describeCache(history: CacheHistory, details: ReadonlyMap<string, MissDetails>): string {
	const { requests, resentTokens, cachedTokens, misses, dollars } = history;
	if (resentTokens === 0)
		return "xray: nothing has been resent in this conversation yet, so no cache could hit or miss.";
	const hitRate = `Hit rate ${Math.floor((100 * cachedTokens) / resentTokens)}%: ${shortCount(cachedTokens)} of ${shortCount(Math.round(resentTokens))} resent tokens, in ${plural(requests, "request")}.`;
	const cost =
		dollars > 0 ? ` cost ${formatDollars(dollarsOf(misses))} of this conversation's ${formatDollars(dollars)}` : "";
	const withoutMisses = cachedTokens > 0 ? "No misses." : "The provider has reported no cache for this model.";
	const repeated = unintendedByCause(misses).filter(([, group]) => group.length > 1);
	const advice = repeated.map(([, [first]]) => first && adviceFor(first));
	const lines = nonEmpty([
		"xray: the prompt cache in this conversation",
		misses.length > 0 && " request tokens   extra  cause",
		...streaksOf(misses).flatMap((streak) => linesOfStreak(streak, details)),
		hitRate,
		misses.length > 0 ? `${plural(misses.length, "miss", "misses")}${cost}.` : withoutMisses,
		...new Set(advice),
	]);
	return lines.map(printable).join("\n");
}
