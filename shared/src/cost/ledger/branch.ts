// What has to be remembered along a branch to explain its next request.
import type { NotedWindow } from "../../session/index.ts";
import type { Prices } from "../payment.ts";
import type { Changes } from "./cache-miss.ts";
import { type ContextParts, emptyContext } from "./context-parts.ts";
import { nothingSeen, type Seen } from "./rereads.ts";
import type { CallStep } from "./step.ts";

/** What has come since the last request. Sizes are estimates from the text. */
export interface Pending {
	changes: Changes;
	/** By the part of the context. */
	fresh: Map<string, number>;
	/** The part of that which plain pi would not have, and what it would have beyond it. */
	extra: number;
	avoided: number;
	/** The credit for files that have now been read whole after all, and the size of those reads. */
	settled: { credited: number; read: number };
	/** What folds and unfolds have taken out, by their own estimate, until a request shows it. */
	foldedOut: number;
	/** The calls that only fetched what pi-lean had left out. */
	extraCalls: number;
	/** The calls that seem ordinary, and that the next reply may show to be such as well. Sizes include the results. */
	looks: { tokens: number; lines: Int32Array }[];
	hasWords: boolean;
	isLevelOurs: boolean;
	isModelChosen: boolean;
	/** Plain pi would have made the compaction too, so from here on the two contexts are alike. */
	startsAfresh: boolean;
}

export interface LastRequest {
	model: string;
	level?: string;
	sent: number;
	outputCost: number;
	startedAt: number;
	/** The same, or later if pi has warmed the cache since. */
	cacheUsedAt: number;
	/** The size of pi-lean's declarations in it. */
	declarations: number;
}

export interface Branch {
	context: ContextParts;
	seen: Seen;
	pending: Pending;
	last?: LastRequest;
	/** The latest reply that pi sends again. `callsBefore` is how many calls the branch had until then. */
	reply: { at: number; calls: CallStep[]; callsBefore: number; refused: Set<CallStep | undefined> };
	callCount: number;
	level: string;
	isRated: boolean;
	/** By model. A model that has never reported a cache has none. */
	prices: Map<string, Prices>;
	caches: Map<string, { lastsAnHour: boolean }>;
	/** How much the requests have grown by, as the provider counted and as estimated. */
	growth: { counted: number; estimated: number };
	/** Plain pi's last request, less the real one, in tokens. */
	keptOut: number;
	/** Plain pi would have compacted since the last real compaction. */
	hasPlainCompacted: boolean;
	window?: NotedWindow;
	/** The history that plain pi would have had: all its tokens, and those that pi would hand to its summariser. */
	forSummary: { all: number; handed: number };
	hasFolded: boolean;
	hasAvoidedRead: boolean;
	largestRequest: number;
}

export const nothingPending = (): Pending => ({
	changes: {},
	fresh: new Map(),
	extra: 0,
	avoided: 0,
	settled: { credited: 0, read: 0 },
	foldedOut: 0,
	extraCalls: 0,
	looks: [],
	hasWords: false,
	isLevelOurs: false,
	isModelChosen: false,
	startsAfresh: false,
});

export const emptyBranch = (): Branch => ({
	context: emptyContext(),
	seen: nothingSeen(),
	pending: nothingPending(),
	reply: { at: -1, calls: [], callsBefore: 0, refused: new Set() },
	callCount: 0,
	level: "off",
	forSummary: { all: 0, handed: 0 },
	isRated: false,
	prices: new Map(),
	caches: new Map(),
	growth: { counted: 0, estimated: 0 },
	keptOut: 0,
	hasPlainCompacted: false,
	hasFolded: false,
	hasAvoidedRead: false,
	largestRequest: 0,
});
