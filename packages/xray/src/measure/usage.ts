// Adds usage counts to the rows. pi-tool-stats supplies the counts, if it is installed.

import { setTimeout } from "node:timers/promises";
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { firstAnswer, UsageAnswer, usage } from "@pi-lean/core/events";
import { checkedAs, daysAgo, plural, shortCount, sum } from "@pi-lean/core/text";
import { nonEmpty } from "../non-empty.ts";
import { flatten, type Row, type Use } from "./row.ts";

const ANSWER_TIMEOUT_MS = 20_000;
const TOOL_STATS_KINDS: Partial<Record<Row["kind"], string>> = {
	skill: "skill",
	prompt: "template",
	extension: "extension",
	tool: "tool",
	mcp: "mcp",
};

/** Adds up the uses of a package's parts. The package is unused only if every part is unused. */
function sumUses(parts: Use[]): Use | undefined {
	if (parts.length === 0) return undefined;
	const times = parts.flatMap(({ lastUsed }) => lastUsed ?? []);
	const verdicts = parts.map(({ verdict }) => verdict);
	return {
		uses: sum(parts.map(({ uses }) => uses)),
		lastUsed: times.length > 0 ? Math.max(...times) : undefined,
		verdict: verdicts.includes("used") ? "used" : (verdicts.find((each) => each !== "unused") ?? "unused"),
		isCandidate: false,
	};
}

function attachUses(rows: Row[], answer: UsageAnswer): void {
	const known = new Map(answer.map(({ kind, name, path, ...use }) => [`${kind} ${path ?? name}`, use]));
	const all = flatten(rows);
	for (const row of all) row.use = known.get(`${TOOL_STATS_KINDS[row.kind]} ${row.resource?.path ?? row.name}`);
	for (const row of all.filter(({ kind }) => kind === "package"))
		row.use = sumUses((row.children ?? []).flatMap(({ use }) => use ?? []));
}

const checkAnswer = async (answer: unknown) => checkedAs(UsageAnswer, await answer, "usage");

/** Puts the uses on the rows. Never rejects: without a valid answer, the rows stay as they are. */
export async function addUsage(rows: Row[], pi: ExtensionAPI): Promise<void> {
	const answers = usage.ask(pi.events, {}).map(checkAnswer);
	const cancelTimer = new AbortController();
	const timedOut = setTimeout(ANSWER_TIMEOUT_MS, undefined, { ref: false, signal: cancelTimer.signal }).catch(() => {});
	const answer = await Promise.race([firstAnswer(answers), timedOut]);
	cancelTimer.abort();
	if (answer) attachUses(rows, answer);
}

export const hasUsage = (rows: Row[]): boolean => rows.some((row) => row.use || hasUsage(row.children ?? []));

function lastUse(lastUsed: number): string {
	const days = daysAgo(lastUsed);
	return days > 0 ? `${days}d` : "today";
}

/** The use in a few characters, for the tree's column. */
export function shortUse({ uses, lastUsed, verdict }: Use): string {
	if (verdict === "unused") return lastUsed === undefined ? "unused" : `unused ${lastUse(lastUsed)}`;
	if (verdict === "not tracked") return "?";
	if (uses === 0 && verdict === "may work through hooks") return "hooks";
	if (uses === 0 && verdict === "too new to tell") return "new";
	return `${shortCount(uses)}× ${lastUsed === undefined ? "never" : lastUse(lastUsed).padStart(5)}`;
}

export function describeUse({ uses, lastUsed, verdict, isCandidate }: Use): string {
	if (verdict === "not tracked") return verdict;
	return nonEmpty([
		`${plural(uses, "use")} in 30 days`,
		lastUsed !== undefined && `last ${lastUse(lastUsed).replace(/d$/, "d ago")}`,
		isCandidate ? "prune candidate" : verdict !== "used" && verdict,
	]).join(", ");
}
