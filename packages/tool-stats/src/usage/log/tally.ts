// Adds the log's lines up by resource and local day. Fields are checked by hand, because a schema is too slow for a log
// of a million lines.
import { fieldsOf, getOrInsert, localDay, numberIn } from "@pi-lean/core/text";
import { isLeanCommand, MCP_PREFIX, serverKey, USE_KINDS } from "./record.ts";

/** Something must have been available in this many conversations before it can be called unused. */
export const CONVERSATIONS_NEEDED = 10;
/** A smaller epoch time is in seconds: as milliseconds it would be before 1974. */
const LEAST_EPOCH_MS = 1e11;
const KINDS: ReadonlySet<unknown> = new Set(USE_KINDS);

export interface Counts {
	uses: number;
	errors: number;
	blocked: number;
	nested: number;
	tokens: number;
	ms: number;
}

/** All that the log says about one tool, skill, template, command or MCP server. */
export interface History {
	kind: string;
	name: string;
	ext?: string;
	lastUsed?: number;
	days: Map<number, Counts>;
	firstOffered?: number;
	/** The latest CONVERSATIONS_NEEDED conversations in which it was offered (available), newest first. */
	conversations: { session: string; time: number }[];
}

export interface Tally {
	/** By kind, then name. An MCP server's history also holds the uses of all its tools. */
	histories: Map<string, Map<string, History>>;
	/** Other packages' savings and thinking levels, by kind, name and day. `total` is tokens or ms. */
	reported: Map<string, Map<string, Map<number, { count: number; total: number }>>>;
	uses: number;
	/** How many lines were not understood. */
	skipped: number;
}

export const zeroCounts = (): Counts => ({ uses: 0, errors: 0, blocked: 0, nested: 0, tokens: 0, ms: 0 });
export const emptyTally = (): Tally => ({ histories: new Map(), reported: new Map(), uses: 0, skipped: 0 });

/** Reads ISO 8601, or epoch seconds or milliseconds, which may be a string. NaN for anything else. */
function timeOf(ts: unknown): number {
	if (typeof ts === "string" && ts[4] === "-") return Date.parse(ts);
	const epoch =
		typeof ts === "number" || (typeof ts === "string" && /^\d+(\.\d+)?$/.test(ts)) ? Number(ts) : Number.NaN;
	return new Date(epoch < LEAST_EPOCH_MS ? epoch * 1000 : epoch).getTime();
}

/** One absurd number must not spoil every sum. */
const positiveAmount = (value: unknown): number => (typeof value === "number" && value > 0 && value < 1e15 ? value : 0);

function historyIn(tally: Tally, kind: string, name: string): History {
	const ofKind = getOrInsert(tally.histories, kind, () => new Map<string, History>());
	const key = kind === "mcp" ? serverKey(name) : name;
	return getOrInsert(ofKind, key, () => ({ kind, name, days: new Map(), conversations: [] }));
}

function addUse(history: History, record: Record<string, unknown>, time: number): void {
	const counts = getOrInsert(history.days, localDay(time), zeroCounts);
	counts.uses++;
	if (record.outcome === "error" || record.outcome === "invalid") counts.errors++;
	if (record.outcome === "blocked") counts.blocked++;
	if (record.nested === true) counts.nested++;
	counts.tokens += positiveAmount(record.tokens);
	counts.ms += positiveAmount(record.ms);
	if (time < (history.lastUsed ?? time)) return;
	history.lastUsed = time;
	if (typeof record.ext === "string" && history.kind !== "mcp") history.ext = record.ext;
}

function addAvailability(history: History, offer: History["conversations"][number]): void {
	const { conversations } = history;
	const { session, time } = offer;
	history.firstOffered = Math.min(time, history.firstOffered ?? time);
	if (conversations.some((each) => each.session === session)) return;
	const insertAt = conversations.findIndex((each) => each.time <= time);
	conversations.splice(insertAt === -1 ? conversations.length : insertAt, 0, offer);
	if (conversations.length > CONVERSATIONS_NEEDED) conversations.pop();
}

export function addLine(tally: Tally, value: unknown): void {
	const record = fieldsOf(value);
	const { kind, name, ext, session } = record;
	const time = timeOf(record.ts);
	if (Number.isNaN(time) || typeof kind !== "string" || typeof name !== "string") tally.skipped++;
	else if (KINDS.has(kind)) {
		if (kind === "ext-cmd" && isLeanCommand(name, ext)) return;
		tally.uses++;
		addUse(historyIn(tally, kind, name), record, time);
		if (typeof ext === "string" && ext.startsWith(MCP_PREFIX))
			addUse(historyIn(tally, "mcp", ext.slice(MCP_PREFIX.length)), record, time);
	} else if (kind === "saving" || kind === "thinking") {
		const ofKind = getOrInsert(tally.reported, kind, () => new Map());
		const label = kind === "saving" && typeof ext === "string" ? `${name} (${ext})` : name;
		const days = getOrInsert(ofKind, label, () => new Map());
		const counts = getOrInsert(days, localDay(time), () => ({ count: 0, total: 0 }));
		const amount = numberIn(kind === "saving" ? record.tokens : record.ms) ?? 0;
		if (record.takenBack !== true) counts.count++;
		// A saving can be negative, so this keeps the sign and drops only an absurd size.
		counts.total += positiveAmount(amount) - positiveAmount(-amount);
	} else if (kind === "offer" && typeof session === "string") {
		const offer = { session, time };
		for (const [offeredKind, names] of Object.entries(fieldsOf(record.offered))) {
			if (!Array.isArray(names)) continue;
			for (const each of names)
				if (typeof each === "string") addAvailability(historyIn(tally, offeredKind, each), offer);
		}
	} else tally.skipped++;
}
