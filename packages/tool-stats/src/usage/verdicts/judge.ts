// Gives each available item a verdict, such as used or unused, from its history in the log.
import { addTo, DAY_MS, localDay } from "@pi-lean/core/text";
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
	/** A skill that only the user can invoke. */
	explicitOnly?: true;
}

type Usage = Pick<JudgedItem, keyof Counts | "lastUsed" | "perDay">;

const COUNT_NAMES = ["uses", "errors", "blocked", "nested", "tokens", "ms"] as const;

/** The counts from `firstDay` on, and the last use on any day. */
function usageSince(firstDay: number, histories: (History | undefined)[]): Usage {
	const usage: Usage = { ...zeroCounts(), perDay: new Map() };
	for (const { days, lastUsed } of histories.filter((history) => history !== undefined)) {
		if (lastUsed !== undefined) usage.lastUsed = Math.max(lastUsed, usage.lastUsed ?? lastUsed);
		for (const [day, counts] of [...days].filter(([day]) => day >= firstDay)) {
			for (const name of COUNT_NAMES) usage[name] += counts[name];
			addTo(usage.perDay, day, counts.uses);
		}
	}
	return usage;
}

/**
 * An item is unused once it has been available for enough days and conversations since its last use. The report's
 * period plays no part in that, so a short period cannot make an item unused.
 */
function verdictOn(history: History | undefined, { uses, lastUsed = 0 }: Usage, now: number): Verdict {
	if (uses > 0 || now - lastUsed < DAYS_NEEDED * DAY_MS) return "used";
	const idleSince = Math.max(lastUsed, history?.firstOffered ?? now);
	const conversations = history?.conversations.filter(({ time }) => time > lastUsed).length ?? 0;
	const isLongIdle = now - idleSince >= DAYS_NEEDED * DAY_MS;
	return isLongIdle && conversations >= CONVERSATIONS_NEEDED ? "unused" : "too new to tell";
}

function verdictOnExtension({ hasHooks }: Item, members: JudgedItem[]): Verdict {
	const has = (verdict: Verdict) => members.some((member) => member.verdict === verdict);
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
	const historiesOfRemoved = new Set([...tally.histories.values()].flatMap((ofKind) => [...ofKind.values()]));
	for (const { kind, name } of items.flatMap((item) => [item, ...(item.members ?? [])])) {
		const history = historyOf(kind, name);
		if (history) historiesOfRemoved.delete(history);
	}
	const extensions = items.filter(({ kind }) => kind === "extension");
	/** The current name of a history's extension. A former name that several extensions shared is left unchanged. */
	function ownerOf({ ext }: History): string | undefined {
		const [only, ...others] = extensions.filter(({ name, formerName = name }) => ext === name || ext === formerName);
		return only && others.length === 0 ? only.name : ext;
	}
	const isToolOrCommand = ({ kind }: History) => kind === "tool" || kind === "ext-cmd";
	const removedMembersOf = (ext: string) =>
		[...historiesOfRemoved].filter((each) => isToolOrCommand(each) && ownerOf(each) === ext);
	// pi-mcp-adapter's `mcpScript` tool does not say which servers it called. If it was used, any of them may have been.
	const hasUntraceableMcpCalls = usageSince(firstDay, [historyOf("tool", "mcpScript")]).uses > 0;

	function judgeItem(item: Item): JudgedItem[] {
		const { kind, name, ext, path, tokensPerRequest, explicitOnly } = item;
		const members = (item.members ?? []).flatMap(judgeItem);
		const history = historyOf(kind, name);
		const ofMembers = members.map((member) => historyOf(member.kind, member.name));
		const usage = usageSince(firstDay, kind === "extension" ? [...ofMembers, ...removedMembersOf(name)] : [history]);
		let verdict = kind === "extension" ? verdictOnExtension(item, members) : verdictOn(history, usage, now);
		// An extension also counts as used through tools that it no longer has.
		if (usage.uses > 0) verdict = "used";
		const mayBeUsedUnseen = item.hasUnrecordedUses || (item.isProxied && hasUntraceableMcpCalls);
		if (!item.isTracked || (verdict !== "used" && mayBeUsedUnseen)) verdict = "not tracked";
		const turnOff = verdict === "unused" ? item.turnOff : undefined;
		// If the whole extension or server is to be turned off, its tools and commands need no advice of their own.
		const memberRows = turnOff ? members.map((member) => ({ ...member, turnOff: undefined })) : members;
		return [{ kind, name, ext, path, ...usage, tokensPerRequest, verdict, turnOff, explicitOnly }, ...memberRows];
	}

	const rowIfRemovedButUsed = (kind: string, name: string, histories: History[], ext?: string): JudgedItem[] => {
		const usage = usageSince(firstDay, histories);
		return usage.uses > 0 ? [{ kind, name, ext, ...usage, tokensPerRequest: 0, verdict: "removed" }] : [];
	};
	const loaded = new Set(extensions.map(({ name }) => name));
	const extensionsOfRemovedMembers = new Set(
		[...historiesOfRemoved].filter(isToolOrCommand).flatMap((history) => ownerOf(history) ?? []),
	);
	return [
		...items.flatMap(judgeItem),
		...[...historiesOfRemoved].flatMap((history) => {
			const ext = isToolOrCommand(history) ? ownerOf(history) : history.ext;
			return rowIfRemovedButUsed(history.kind, history.name, [history], ext);
		}),
		...[...extensionsOfRemovedMembers]
			.filter((ext) => !loaded.has(ext) && !ext.startsWith(MCP_PREFIX))
			.flatMap((ext) => rowIfRemovedButUsed("extension", ext, removedMembersOf(ext))),
	].sort((a, b) => b.tokensPerRequest - a.tokensPerRequest);
}
