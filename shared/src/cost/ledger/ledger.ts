// The bill of one session, on all its branches. It takes the entries in the order of the file, from pi or from the disk.
import { fieldsOf, timeIn } from "../../text/index.ts";
import { type Branch, emptyBranch } from "./branch.ts";
import { freshDifference } from "./charge-reply.ts";
import { RECALL_TOOL } from "./ours.ts";
import { readStep } from "./read-step.ts";
import type { Step } from "./step.ts";
import { type Outcome, takeStep } from "./take-step.ts";

/** Two pi processes can append to one file by turns, so the ends of a few branches are kept ready. */
const MAX_OPEN_BRANCHES = 4;
const NO_PARENT = -1;

export interface Booked extends Outcome {
	/** Epoch milliseconds. An entry without a time has that of the one before it. */
	time: number;
	/** How many entries came before its parent, or -1 if it has none. */
	parent: number;
	/** It does not follow the entry before it in the file. */
	startsBranch: boolean;
}

export interface Ledger {
	add(entry: unknown): Booked;
	/**
	 * How many tokens the readers keep out of the context after the entry with this id, net of re-reads and recalls.
	 * Nothing if they have neither folded nor shown part of a file.
	 */
	keptOutAfter(id: string): number | undefined;
}

/** `startedAt` is the time of the session's header. */
export function createLedger(startedAt = 0): Ledger {
	const nodes: { step: Step; time: number; parent: number; leavesFold: boolean }[] = [];
	const indexById = new Map<unknown, number>();
	/** By the index of their last entries, least recently used first. */
	const openBranches = new Map<number, Branch>();
	const reading = { indexOf: (id: unknown) => indexById.get(id), needsLines: false };

	let lastFoldAt = NO_PARENT;

	function advance(branch: Branch, at: number): Outcome {
		const node = nodes[at];
		if (node?.leavesFold) branch.pending.changes.leftFold = true;
		return node ? takeStep(branch, node.step, { at, time: node.time, previous: nodes[node.parent]?.step }) : {};
	}
	function replayedTo(end: number): Branch {
		const path: number[] = [];
		for (let at = end; at !== NO_PARENT; at = nodes[at]?.parent ?? NO_PARENT) path.push(at);
		const branch = emptyBranch();
		for (const at of path.reverse()) advance(branch, at);
		return branch;
	}

	return {
		add(entry) {
			const fields = fieldsOf(entry);
			const at = nodes.length;
			const time = timeIn(fields.timestamp) ?? nodes.at(-1)?.time ?? startedAt;
			// pi's first format has no ids. And where a damaged line held the parent, the line before it stands in.
			const parent = fields.parentId === null ? NO_PARENT : (indexById.get(fields.parentId) ?? at - 1);
			const step = readStep(fields, time, reading);
			reading.needsLines ||= step.type === "fold" || (step.type === "system" && step.tools.has(RECALL_TOOL));
			nodes.push({ step, time, parent, leavesFold: lastFoldAt > parent });
			if (step.type === "fold") lastFoldAt = at;
			if (typeof fields.id === "string") indexById.set(fields.id, at);

			const branch = openBranches.get(parent) ?? replayedTo(parent);
			const [oldest = parent] = openBranches.keys();
			if (!openBranches.delete(parent) && openBranches.size >= MAX_OPEN_BRANCHES) openBranches.delete(oldest);
			openBranches.set(at, branch);
			return { ...advance(branch, at), time, parent, startsBranch: parent !== at - 1 };
		},
		keptOutAfter(id) {
			const end = indexById.get(id) ?? NO_PARENT;
			const branch = openBranches.get(end) ?? replayedTo(end);
			const { hasFolded, hasAvoidedRead, keptOut, pending, context } = branch;
			if (!hasFolded && !hasAvoidedRead) return undefined;
			// The tools' declarations have a row of their own wherever this is shown.
			return Math.round(keptOut + freshDifference(branch) + pending.foldedOut + context.standing.ours);
		},
	};
}
