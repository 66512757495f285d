// The bill of one session, on all its branches. Entries come in the order of the file, from pi or from the disk. Each
// entry's state is made from its parent's state and never changed, so a move in the tree replays nothing.
// Terms used in this folder:
// - plain pi: pi without pi-lean, in the same conversation. A saving is plain pi's cost minus the real cost.
// - standing prompt: the system prompt and the tool declarations, which start every request.
// - resent, fresh: a request's tokens that the previous request held too, and those that are new.
// - readers, view: pi-smart-reader and pi-bulk-read, and what they showed of one file, such as an outline.
// - fetch: a call that only gets back text that a view or a fold had left out. Plain pi would not have made it.
// - step: what the ledger keeps of one entry (see step.ts). It is not a step of a shell command.
// - `at`: an entry's index in the file, not counting the header.
import { RECALL_TOOL } from "../../session/index.ts";
import { fieldsOf, timeIn } from "../../text/index.ts";
import { type Branch, emptyBranch, type StepOutcome, takeStep } from "./branch.ts";
import { addToTree, type EntryTree, NO_ENTRY } from "./entry-tree.ts";
import { readStep } from "./read-step.ts";
import { keptOutNow } from "./savings.ts";

/** A snapshot, and a ledger that drops old states, hold the states of this many latest entries. */
const RECENT_STATES = 200;

export interface LedgerEntry extends StepOutcome {
	/** Epoch milliseconds. An entry without a time has the time of the entry before it. */
	time: number;
	/** The index of the entry's parent, or -1 if it has none. */
	parent: number;
	/** The entry's parent is not the entry before it in the file. */
	startsBranch: boolean;
}

/** Plain data, for `v8.serialize`. An entry is known by its index, which is how many entries came before it. */
export interface LedgerSnapshot {
	tree: EntryTree;
	indexById: Map<unknown, number>;
	/** The state after each entry. */
	states: (Branch | undefined)[];
	lastTime: number;
	lastFoldAt: number;
	/** Fetches are recognised by fingerprints of lines. Those take time, so are made only once the session can fold. */
	needsLines: boolean;
}

export type Ledger = ReturnType<typeof createLedger>;

/**
 * `start` is the time in the session's header, or a snapshot to resume from. `dropsOldStates` saves memory, but the
 * caller must be able to start again if `add` throws after a move far back in the tree.
 */
export function createLedger(start: number | LedgerSnapshot = 0, { dropsOldStates = false } = {}) {
	const data: LedgerSnapshot =
		typeof start === "number"
			? { tree: [], indexById: new Map(), states: [], lastTime: start, lastFoldAt: NO_ENTRY, needsLines: false }
			: start;
	const { tree, indexById, states } = data;
	return {
		/** Throws if the state of the entry's parent was forgotten, or was left out of the snapshot. */
		add(entry: unknown): LedgerEntry {
			const fields = fieldsOf(entry);
			const at = tree.length;
			const time = timeIn(fields.timestamp) ?? data.lastTime;
			// If the parent is unknown (pi's first format has no ids, and a line may be damaged), the previous entry is used.
			const parent = fields.parentId === null ? NO_ENTRY : (indexById.get(fields.parentId) ?? at - 1);
			const before = parent === NO_ENTRY ? emptyBranch(tree) : states[parent];
			if (!before) throw new Error("The ledger no longer has the state of this entry's parent");

			const step = readStep(fields, time, data);
			addToTree(tree, parent);
			// The entry branches off from before the latest fold.
			const leavesFold = data.lastFoldAt > parent;
			const { branch, charge, effects } = takeStep(before, step, { at, parent, time, leavesFold });
			states.push(branch);
			if (dropsOldStates && at >= RECENT_STATES) states[at - RECENT_STATES] = undefined;
			if (typeof fields.id === "string") indexById.set(fields.id, at);
			if (step.type === "fold") data.lastFoldAt = at;
			data.needsLines ||= step.type === "fold" || (step.type === "system" && step.tools.has(RECALL_TOOL));
			data.lastTime = time;
			return { charge, effects, time, parent, startsBranch: parent !== at - 1 };
		},
		/** How many tokens the readers keep out of the context after this entry. Undefined if they have not acted. */
		keptOutAfter(id: string): number | undefined {
			const branch = states[indexById.get(id) ?? NO_ENTRY];
			return branch && keptOutNow(branch.savings, branch.context);
		},
		/** What another ledger needs to go on with the entries that follow. Serialize it before adding any more. */
		snapshot: (): LedgerSnapshot => ({
			...data,
			states: states.map((state, at) => (at < states.length - RECENT_STATES ? undefined : state)),
		}),
	};
}
