// Gives each available item a verdict, such as used or unused, from its history in the log.
import { DAY_MS, localDay } from "@pi-lean/core/text";
import { MCP_PREFIX, serverKey } from "../log/record.ts";
import { CONVERSATIONS_NEEDED, type Counts, type History, type Tally, zeroCounts } from "../log/tally.ts";
import type { Item } from "./list-items.ts";

export const DAYS_NEEDED = 14;

export type Verdict = "used" | "unused" | "too new to tell" | "may work through hooks" | "not tracked" | "removed";

export interface JudgedItem extends Counts {
	kind: string;
	name: string;
	ext?: string;
	path?: string;
	lastUsed?: number;
	tokensPerRequest: number;
	verdict: Verdict;
	/** Uses by local day. */
	perDay: Map<number, number>;
	/** How to turn it off. Only a candidate for pruning has this. */
	turnOff?: string;
	explicitOnly?: true;
}

type Usage = Pick<JudgedItem, keyof Counts | "lastUsed" | "perDay">;

function addUp(parts: [day: number, counts: Counts][], lastUses: (number | undefined)[]): Usage {
	const usage: Usage = { ...zeroCounts(), perDay: new Map() };
	for (const [day, { uses, errors, blocked, nested, tokens, ms }] of parts) {
		usage.uses += uses;
		usage.errors += errors;
		usage.blocked += blocked;
		usage.nested += nested;
		usage.tokens += tokens;
		usage.ms += ms;
		usage.perDay.set(day, (usage.perDay.get(day) ?? 0) + uses);
	}
	const times = lastUses.filter((time) => time !== undefined);
	return times.length > 0 ? { ...usage, lastUsed: times.reduce((a, b) => Math.max(a, b)) } : usage;
}

/**
 * Unused means that it has been available, since its last use, for enough days and conversations. So a report over a
 * short period cannot make something unused.
 */
function verdictOn(history: History | undefined, { uses, lastUsed = 0 }: Usage, now: number): Verdict {
	if (uses > 0 || now - lastUsed < DAYS_NEEDED * DAY_MS) return "used";
	const idleSince = Math.max(lastUsed, history?.firstOffered ?? now);
	const conversations = history?.conversations.filter(({ time }) => time > lastUsed).length ?? 0;
	return now - idleSince >= DAYS_NEEDED * DAY_MS && conversations >= CONVERSATIONS_NEEDED
		? "unused"
		: "too new to tell";
}

function verdictOnExtension({ hasHooks }: Item, parts: JudgedItem[]): Verdict {
	const has = (verdict: Verdict) => parts.some((part) => part.verdict === verdict);
	if (has("used")) return "used";
	if (hasHooks) return "may work through hooks";
	if (has("not tracked")) return "not tracked";
	return has("too new to tell") ? "too new to tell" : "unused";
}

/** Every item, and whatever else was used in the last `days` calendar days. Costliest first. */
export function judge(items: Item[], tally: Tally, days: number, now: number): JudgedItem[] {
	const firstDay = localDay(now) - days + 1;
	const historyOf = (kind: string, name: string) =>
		tally.histories.get(kind)?.get(kind === "mcp" ? serverKey(name) : name);
	const usageOf = (histories: History[]): Usage =>
		addUp(
			histories.flatMap((history) => [...history.days].filter(([day]) => day >= firstDay)),
			histories.map(({ lastUsed }) => lastUsed),
		);
	const historiesWithoutItem = new Set([...tally.histories.values()].flatMap((ofKind) => [...ofKind.values()]));
	const extensions = items.filter(({ kind }) => kind === "extension");
	/** The present name of its extension. A former name that several extensions shared stays as it is. */
	function ownerOf({ ext }: History): string | undefined {
		const [only, ...others] = extensions.filter(({ name, formerName = name }) => ext === name || ext === formerName);
		return only && others.length === 0 ? only.name : ext;
	}
	const removedPartsOf = (ext: string) =>
		[...historiesWithoutItem].filter((each) => isToolOrCommand(each) && ownerOf(each) === ext);
	const isToolOrCommand = ({ kind }: History) => kind === "tool" || kind === "ext-cmd";
	for (const { kind, name } of items.flatMap((item) => [item, ...(item.parts ?? [])])) {
		const history = historyOf(kind, name);
		if (history) historiesWithoutItem.delete(history);
	}
	// pi-mcp-adapter's `mcpScript` tool does not say which servers it called. If it was used, any of them may have been.
	const hasUntraceableMcpCalls = usageOf([historyOf("tool", "mcpScript") ?? []].flat()).uses > 0;

	function judgeItem(item: Item): JudgedItem[] {
		const { kind, name, ext, path, tokensPerRequest, explicitOnly } = item;
		const parts = (item.parts ?? []).flatMap(judgeItem);
		const history = historyOf(kind, name);
		const ownHistories = kind === "extension" ? parts.map((part) => historyOf(part.kind, part.name)) : [history];
		const usage = usageOf([
			...ownHistories.filter((each) => each !== undefined),
			...(kind === "extension" ? removedPartsOf(name) : []),
		]);
		let verdict = kind === "extension" ? verdictOnExtension(item, parts) : verdictOn(history, usage, now);
		if (usage.uses > 0) verdict = "used";
		const mayBeUsedUnseen = item.hasUnrecordedUses || (item.isProxied && hasUntraceableMcpCalls);
		if (!item.isTracked || (verdict !== "used" && mayBeUsedUnseen)) verdict = "not tracked";
		const turnOff = verdict === "unused" ? item.turnOff : undefined;
		// If the whole extension or server is to be turned off, its tools and commands need no advice of their own.
		const partRows = turnOff ? parts.map((part) => ({ ...part, turnOff: undefined })) : parts;
		return [{ kind, name, ext, path, ...usage, tokensPerRequest, verdict, turnOff, explicitOnly }, ...partRows];
	}

	const rowIfRemovedButUsed = (kind: string, name: string, histories: History[], ext?: string): JudgedItem[] => {
		const usage = usageOf(histories);
		return usage.uses > 0 ? [{ kind, name, ext, ...usage, tokensPerRequest: 0, verdict: "removed" }] : [];
	};
	const loaded = new Set(extensions.map(({ name }) => name));
	const extensionsOfRemovedParts = new Set(
		[...historiesWithoutItem].filter(isToolOrCommand).flatMap((history) => ownerOf(history) ?? []),
	);
	return [
		...items.flatMap(judgeItem),
		...[...historiesWithoutItem].flatMap((history) =>
			rowIfRemovedButUsed(
				history.kind,
				history.name,
				[history],
				isToolOrCommand(history) ? ownerOf(history) : history.ext,
			),
		),
		...[...extensionsOfRemovedParts]
			.filter((ext) => !loaded.has(ext) && !ext.startsWith(MCP_PREFIX))
			.flatMap((ext) => rowIfRemovedButUsed("extension", ext, removedPartsOf(ext))),
	].sort((a, b) => b.tokensPerRequest - a.tokensPerRequest);
}
