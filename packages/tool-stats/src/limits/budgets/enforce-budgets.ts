// Checks the caps before anything is paid for, shows them in the footer, and warns as one comes near.

import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { showInFooter } from "@pi-lean/core/lean";
import { isVirtual } from "@pi-lean/core/session";
import { messageOf } from "@pi-lean/core/text";
import { tell } from "@pi-lean/core/ui";
import { type SpendingOptions, trackSpending } from "../spending/track-spending.ts";
import { askForMore, askToDropCap } from "./ask-to-go-on.ts";
import {
	type Cap,
	type CapState,
	type Caps,
	isNear,
	isReached,
	measureCap,
	readCaps,
	startOfLongestPeriod,
} from "./caps.ts";
import { capInFooter, describeCap, describeRemainder, howToRaise } from "./wording.ts";

/** Whether the user has allowed more than the cap for this period. */
const isRaised = ({ limit, dollars }: CapState): boolean => limit > dollars;

export interface BudgetStatus extends Caps {
	states: CapState[];
	/** Why the caps cannot be checked. */
	failure?: string;
}

/** `ctx` can be the context of any event in the session. */
export function enforceBudgets(pi: ExtensionAPI, ctx: ExtensionContext, options: Omit<SpendingOptions, "onProblem">) {
	const told = new Set<string>();
	function warnOnce(text: string): void {
		if (!told.has(text)) tell(ctx, `tool-stats: ${text}.`, "warning");
		told.add(text);
	}
	const spendingProblems = new Set<string>();
	const spending = trackSpending(ctx, { ...options, onProblem: (problem) => spendingProblems.add(problem) });
	const { journal } = spending;
	/** The caps that this process has warned of, or has asked about. */
	const mentionedCaps = new Set<string>();
	/** The user has agreed to go on although the caps cannot be checked. */
	let goesOnUnchecked = false;

	async function measure({ caps, countsSubscriptions }: Caps, mayScan: boolean): Promise<CapState[]> {
		const now = Date.now();
		const since = startOfLongestPeriod(caps, now);
		const hasSessionCap = caps.some(({ period }) => period === "session");
		await journal.refresh(Math.min(since ?? now, hasSessionCap ? spending.startedAt : now));
		if (mayScan && since !== undefined && !spending.isCovered(since)) {
			if (ctx.hasUI) showInFooter(pi, ctx, "limit", "budget: reading sessions…");
			await spending.coverPeriod(since);
		}
		if (mayScan && hasSessionCap) await spending.coverConversation();
		return caps.map((cap) => measureCap(cap, countsSubscriptions, spending, now));
	}

	async function readStatus(mayScan: boolean): Promise<BudgetStatus> {
		spending.handDownConversation();
		const caps = readCaps(ctx, spending.project);
		try {
			await spending.recordNewPayments();
			if (caps.isUnreadable) throw new Error(caps.problems[0]);
			return { ...caps, states: caps.caps.length > 0 ? await measure(caps, mayScan) : [] };
		} catch (error) {
			if (caps.caps.length === 0 && !caps.isUnreadable) return { ...caps, states: [] };
			return { ...caps, states: [], failure: `The budget cannot be checked: ${messageOf(error)}` };
		}
	}

	function showFooter({ states, failure }: BudgetStatus): void {
		const text = failure ? "budget unknown" : states.map(capInFooter).join(" · ");
		const isUrgent = ctx.mode === "tui" && (failure !== undefined || states.some(isNear));
		if (ctx.hasUI) showInFooter(pi, ctx, "limit", isUrgent ? ctx.ui.theme.fg("warning", text) : text);
	}

	function warnOfProblems({ caps, problems, isUnreadable }: BudgetStatus): void {
		if (!isUnreadable) for (const problem of problems) warnOnce(problem);
		if (caps.length === 0) return;
		for (const problem of spendingProblems) warnOnce(`The budget may miss some spending: ${problem}`);
		const writeProblem = journal.writeProblem();
		if (writeProblem) warnOnce(`The budget sees other pi processes up to a minute late: ${writeProblem}`);
	}

	function warnIfNear(state: CapState): void {
		if (!isNear(state) || isRaised(state) || state.spent === 0 || spending.isSubAgent) return;
		if (mentionedCaps.has(state.id) || journal.contents().warnedCaps.has(state.id)) return;
		mentionedCaps.add(state.id);
		// Without a UI the warning may never be read, so it is not recorded, and the user's next pi repeats it.
		if (ctx.hasUI) journal.add([{ type: "warning", cap: state.id }]);
		tell(ctx, `tool-stats: ${describeCap(state)}.`, "warning");
	}

	const allowUpTo = ({ id }: CapState, dollars: number) =>
		journal.add([{ type: "allowance", cap: id, dollars, time: Date.now() }]);

	/** Whether the next request counts towards the caps. A model with no list price counts if it has ever cost money. */
	function countsTowardsCaps({ countsSubscriptions }: Caps): boolean {
		const { model } = ctx;
		if (!model || isVirtual(model)) return true;
		const hasPrice = model.cost.input > 0 || model.cost.output > 0;
		if (!hasPrice && !journal.contents().paidModels.has(`${model.provider}/${model.id}`)) return false;
		return countsSubscriptions || options.billingOf(model.provider) === "charged";
	}

	/** Reads the totals and shows them. Without `mayScan`, no session file is read for a period's total. */
	async function update({ mayScan = false } = {}): Promise<BudgetStatus> {
		const status = await readStatus(mayScan);
		options.signal.throwIfAborted();
		showFooter(status);
		warnOfProblems(status);
		return status;
	}

	return {
		project: spending.project,
		recordNewPayments: spending.recordNewPayments,
		update,
		/** Cancels the allowances of the caps that the user has just set again. */
		async endAllowances(isSetAnew: (cap: Cap) => boolean): Promise<void> {
			for (const state of (await readStatus(false)).states)
				if (isRaised(state) && isSetAnew(state)) allowUpTo(state, state.dollars);
		},
		/** Each cap in a few words, with what is left of it. */
		async describeCaps(): Promise<{ caps: string[]; holdsRequests: boolean }> {
			const { states, failure } = await update({ mayScan: true });
			if (failure) return { caps: [failure], holdsRequests: true };
			return { caps: states.map(describeRemainder), holdsRequests: states.some(isReached) };
		},
		/** After a payment. */
		async updateAndWarn(): Promise<void> {
			for (const state of (await update()).states) warnIfNear(state);
		},
		/** Returns why the request must not be made, or undefined if it may. At a cap, this waits for the user. */
		async check(signal: AbortSignal): Promise<string | undefined> {
			for (;;) {
				const status = await update({ mayScan: true });
				const { failure, states } = status;
				if ((!failure && states.length === 0) || !countsTowardsCaps(status)) return undefined;
				if (failure) {
					goesOnUnchecked ||= ctx.hasUI && (await askToDropCap(failure, ctx, signal));
					return goesOnUnchecked ? undefined : `${failure}. To go on, mend that`;
				}
				const reached = states.find(isReached);
				if (!reached) return void states.forEach(warnIfNear);
				mentionedCaps.add(reached.id);
				const more = ctx.hasUI ? await askForMore(reached, ctx, signal) : undefined;
				if (more === undefined) return `${describeCap(reached)}. To go on, ${howToRaise(reached)}`;
				allowUpTo(reached, reached.spent + more);
			}
		},
		/** Like `check`, but never asks. It is for background requests, such as cache warming. */
		async isExhausted(): Promise<boolean> {
			const status = await update({ mayScan: true });
			return countsTowardsCaps(status) && (status.failure ? !goesOnUnchecked : status.states.some(isReached));
		},
		async scanIfDue(): Promise<void> {
			const { caps } = readCaps(ctx, spending.project);
			if (caps.length > 0) await spending.scanIfDue(startOfLongestPeriod(caps, Date.now()));
		},
	};
}

export type Budgets = ReturnType<typeof enforceBudgets>;
