// The text of `/xray cache`, and the warning about misses that recur.
import { MISS_REASONS } from "@pi-lean/core/cost/ledger";
import { describeIdle, formatDollars, plural, printable, shortCount, sum } from "@pi-lean/core/text";
import type { MissDetails } from "./explain-miss.ts";
import type { CacheHistory, PricedMiss } from "./list-misses.ts";

/** One cause is worth a warning once it has this many misses, and has cost both of these. */
export const RECURRING_MISSES = 3;
const MIN_DOLLARS = 0.1;
const MIN_SHARE_OF_BILL = 0.1;

/** Of a run of misses with one cause, only this many of the latest are shown one by one. */
const MAX_LISTED_IN_A_RUN = 3;

/** The misses that nobody meant to cause. */
const isFault = ({ reason }: PricedMiss): boolean =>
	["tools", "prompt", "messages", "setting", "provider"].includes(reason);

export const causeKeyOf = ({ reason, owner }: PricedMiss): string => (owner ? `${reason} ${owner}` : reason);

const dollarsOf = (misses: readonly PricedMiss[]): number => sum(misses.map(({ dollars }) => dollars));

function describeChange({ reason, name }: PricedMiss): string {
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

/** The groups of misses with one unintended cause that have recurred and cost real money, costliest first. */
export const recurringMisses = ({ misses, dollars }: CacheHistory): PricedMiss[][] =>
	[...Map.groupBy(misses.filter(isFault), causeKeyOf).values()]
		.filter(
			(group) =>
				group.length >= RECURRING_MISSES && dollarsOf(group) >= Math.max(MIN_DOLLARS, MIN_SHARE_OF_BILL * dollars),
		)
		.sort((a, b) => dollarsOf(b) - dollarsOf(a));

export function describeRecurring(
	latest: PricedMiss,
	group: readonly PricedMiss[],
	{ requests, dollars }: CacheHistory,
): string {
	const change = describeChange(
		group.every(({ name }) => name === latest.name) ? latest : { ...latest, name: undefined },
	);
	const cause =
		latest.reason === "provider"
			? "although no change explains it"
			: latest.owner
				? `because ${latest.owner} keeps changing ${change}`
				: `because something keeps changing ${change}`;
	const cost = `That has cost ${formatDollars(dollarsOf(group))} of this conversation's ${formatDollars(dollars)}.`;
	return printable(
		`the prompt cache missed on ${group.length} of ${requests} requests, ${cause}. ${cost} ${adviceFor(latest)}`,
	);
}

function describeCause(miss: PricedMiss, details: MissDetails | undefined): string {
	const { reason, name, owner, idleMs, isOurs } = miss;
	if (reason === "fold") return "pi-smart-reader folded or unfolded calls (intended)";
	if (reason === "load") return `the model loaded ${name} (intended)`;
	if (reason === "pause") return `a pause of ${describeIdle(idleMs)}`;
	if (isOurs)
		return `${MISS_REASONS[reason]} by ${reason === "level" ? "pi-auto-thinking" : "pi-smart-reader"} (intended)`;
	if (reason === "unknown") return "unknown: xray did not see the request before it";
	if (reason === "provider" || !isFault(miss)) return MISS_REASONS[reason];
	return `${owner ? `${owner}: ` : ""}${details?.summary ?? `a change of ${describeChange(miss)}`}`;
}

function missLine(requests: string, misses: readonly PricedMiss[], cause: string): string {
	const dollars = dollarsOf(misses);
	const tokens = shortCount(Math.round(sum(misses.map((miss) => miss.tokens))));
	return `${requests.padStart(8)} ${tokens.padStart(6)} ${(dollars > 0 ? formatDollars(dollars) : "").padStart(7)}  ${cause}`;
}

function linesOfMiss(miss: PricedMiss, allDetails: ReadonlyMap<string, MissDetails>): string[] {
	const details = isFault(miss) ? allDetails.get(miss.recordId ?? "") : undefined;
	const { before, after } = details?.excerpt ?? {};
	return [
		missLine(String(miss.request), [miss], describeCause(miss, details)),
		...(before ? [`       − ${before}`] : []),
		...(after ? [`       + ${after}`] : []),
	];
}

/** Splits the misses where the cause changes. */
function runsOf(misses: readonly PricedMiss[]): PricedMiss[][] {
	const runs: PricedMiss[][] = [];
	for (const miss of misses) {
		const run = runs.at(-1);
		if (run?.[0] && isFault(miss) && causeKeyOf(run[0]) === causeKeyOf(miss)) run.push(miss);
		else runs.push([miss]);
	}
	return runs;
}

function linesOfRun(run: PricedMiss[], details: ReadonlyMap<string, MissDetails>): string[] {
	const summed = run.length > MAX_LISTED_IN_A_RUN + 1 ? run.slice(0, -MAX_LISTED_IN_A_RUN) : [];
	const range = `${summed[0]?.request}-${summed.at(-1)?.request}`;
	return [
		...(summed.length > 0 ? [missLine(range, summed, `${summed.length} misses with the same cause as the next`)] : []),
		...run.slice(summed.length).flatMap((miss) => linesOfMiss(miss, details)),
	];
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
	const faults = [...Map.groupBy(misses.filter(isFault), causeKeyOf).values()].filter(({ length }) => length > 1);
	return [
		"xray: the prompt cache in this conversation",
		...(misses.length > 0 ? [" request tokens   extra  cause"] : []),
		...runsOf(misses).flatMap((run) => linesOfRun(run, details)),
		hitRate,
		misses.length > 0 ? `${plural(misses.length, "miss", "misses")}${cost}.` : withoutMisses,
		...new Set(faults.flatMap(([miss]) => (miss ? adviceFor(miss) : []))),
	]
		.map(printable)
		.join("\n");
}
