// Budgets and subscriptions: the hooks that tie them to pi.
import { existsSync } from "node:fs";
import { join, resolve as resolvePath } from "node:path";
import {
	CONFIG_DIR_NAME,
	type ExtensionAPI,
	type ExtensionContext,
	getAgentDir,
} from "@earendil-works/pi-coding-agent";
import { type Settings, settingsOf } from "@pi-lean/core/lean";
import { fieldsOf, shellWord } from "@pi-lean/core/text";
import { tell, trackFailures } from "@pi-lean/core/ui";
import { hasEnded } from "./session-end.ts";
import type { SessionLimits } from "./session-limits.ts";

const PACKAGE_NAME = "pi-tool-stats";
const FOOTER_INTERVAL_MS = 30_000;
const BUDGETS = { name: "keeping track of spending", ifItFails: "A cap may not hold." };
const PLANS = { name: "keeping track of the subscription", ifItFails: "Its figures may be missing or old." };

/** Whether there may be a cap or a plan to show before the first request. */
const hasSomethingToShow = (cwd: string): boolean =>
	[
		join(getAgentDir(), PACKAGE_NAME, "config.json"),
		join(getAgentDir(), PACKAGE_NAME, "plans"),
		join(cwd, CONFIG_DIR_NAME, PACKAGE_NAME, "config.json"),
	].some(existsSync);

/** Undefined as soon as the signal is aborted. */
function unlessAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result | undefined> {
	return new Promise((resolve, reject) => {
		const giveUp = () => resolve(undefined);
		signal.addEventListener("abort", giveUp);
		work.then(resolve, reject).finally(() => signal.removeEventListener("abort", giveUp));
	});
}

export function registerLimits(pi: ExtensionAPI) {
	const failures = trackFailures("tool-stats");
	let openedAt = Date.now();
	let sessionEnd = new AbortController();
	let loading: Promise<SessionLimits> | undefined;
	let footerTimer: NodeJS.Timeout | undefined;
	/** Why the present run was stopped, until its aborted reply has been given that reason. */
	let stopMessage: string | undefined;

	/** The code is imported on first use, so that pi's start does not pay for it. */
	function limitsOf(ctx: ExtensionContext): Promise<SessionLimits> {
		const session = { agentFolder: getAgentDir(), openedAt, signal: sessionEnd.signal };
		loading ??= import("./session-limits.ts").then(({ startSessionLimits }) => startSessionLimits(pi, ctx, session));
		return loading;
	}
	/** Reports a failure once, unless the work failed because the session has ended. */
	function passively<Result>(
		feature: typeof BUDGETS,
		ctx: ExtensionContext,
		work: (limits: SessionLimits) => Result | Promise<Result>,
	): Promise<Result | undefined> {
		const { signal } = sessionEnd;
		return failures.passively(feature, ctx, () =>
			limitsOf(ctx)
				.then(work)
				.catch((error: unknown) => (signal.aborted ? undefined : Promise.reject(error))),
		);
	}
	const afterPayment = (_event: unknown, ctx: ExtensionContext) =>
		passively(BUDGETS, ctx, ({ budgets }) => budgets.updateAndWarn());

	/** Runs in the background. It also records what cache warming has cost, for which pi has no event. */
	function refreshFooter(ctx: ExtensionContext): void {
		void passively(BUDGETS, ctx, ({ budgets }) => budgets.update());
		void passively(PLANS, ctx, ({ subscriptions }) => subscriptions.showFooter());
	}
	function keepFooterFresh(ctx: ExtensionContext): void {
		footerTimer ??= setInterval(
			() => (hasEnded(ctx) ? clearInterval(footerTimer) : refreshFooter(ctx)),
			FOOTER_INTERVAL_MS,
		).unref();
	}

	/** Returns what to tell the user, if the request must not be made. */
	async function objectionTo(ctx: ExtensionContext, signal: AbortSignal | undefined): Promise<string | undefined> {
		const cancelled = AbortSignal.any(signal ? [signal, sessionEnd.signal] : [sessionEnd.signal]);
		// The first check may have to read many session files, and Esc must not wait for that.
		const reason = await unlessAborted(
			passively(BUDGETS, ctx, ({ budgets }) => budgets.check(cancelled)),
			cancelled,
		);
		return reason && `tool-stats stopped before the next request: ${reason}.`;
	}
	async function checkRequest(_event: unknown, ctx: ExtensionContext): Promise<undefined> {
		if (ctx.signal?.aborted) return;
		const objection = await objectionTo(ctx, ctx.signal);
		if (!objection || sessionEnd.signal.aborted) return;
		const { sessionManager, hasUI } = ctx;
		const sessionFile = sessionManager.getSessionFile();
		// Uses the path, since by id pi finds neither a sub-agent's session nor one in a folder given by --session-dir.
		const resume = sessionFile && `pi --session ${shellWord(resolvePath(sessionFile))}`;
		const howToResume = hasUI ? " Your next prompt asks again." : resume && ` Then resume with ${resume}`;
		stopMessage = objection + (howToResume ?? "");
		// Print mode needs no notice: it prints the aborted reply's error, which `message_end` sets to `stopMessage`.
		if (ctx.mode !== "print") tell(ctx, stopMessage, "warning");
		ctx.abort();
	}
	async function checkSummary(signal: AbortSignal, ctx: ExtensionContext): Promise<{ cancel: true } | undefined> {
		const objection = await objectionTo(ctx, signal);
		if (objection && !sessionEnd.signal.aborted) tell(ctx, objection, "warning");
		return objection ? { cancel: true } : undefined;
	}

	pi.on("session_start", (_event, ctx) => {
		openedAt = Date.now();
		sessionEnd = new AbortController();
		loading = undefined;
		if (!ctx.hasUI || !hasSomethingToShow(ctx.cwd)) return;
		refreshFooter(ctx);
		keepFooterFresh(ctx);
	});
	pi.on("session_shutdown", async (_event, ctx) => {
		clearInterval(footerTimer);
		footerTimer = undefined;
		if (loading) await passively(BUDGETS, ctx, ({ budgets }) => budgets.recordNewPayments());
		sessionEnd.abort();
	});

	// The `turn_start` check comes before other extensions can pay for anything, such as a rating of the prompt. The
	// `context` check covers what they, or a compaction, have paid since.
	pi.on("turn_start", checkRequest);
	pi.on("context", checkRequest);
	pi.on("session_before_compact", ({ signal }, ctx) => checkSummary(signal, ctx));
	pi.on("session_before_tree", async (event, ctx) => {
		if (event.preparation.userWantsSummary) return checkSummary(event.signal, ctx);
		// Payments are looked for only on the present branch, so they are recorded before that branch is left.
		return afterPayment(event, ctx).then(() => undefined);
	});
	pi.on("cache_warming_decision", async (_event, ctx) =>
		(await passively(BUDGETS, ctx, ({ budgets }) => budgets.isExhausted())) ? { action: "stop" } : undefined,
	);

	pi.on("message_start", ({ message }, ctx) => {
		// The scan of session files for other spending runs while the reply streams in, and nothing waits for it.
		if (message.role === "assistant" && !stopMessage)
			void passively(BUDGETS, ctx, ({ budgets }) => budgets.scanIfDue());
	});
	pi.on("message_end", async ({ message }, ctx) => {
		if (message.role !== "assistant") return undefined;
		const errorMessage = stopMessage;
		stopMessage = undefined;
		if (errorMessage && message.content.length === 0)
			return { message: { ...message, stopReason: "aborted", errorMessage } };
		await passively(PLANS, ctx, ({ subscriptions }) => subscriptions.noteBilling(message.provider));
		return undefined;
	});
	// pi stores a reply after `message_end`. These are the first events after a payment has been stored.
	pi.on("tool_execution_start", (event, ctx) => (event.parentToolCallId ? undefined : afterPayment(event, ctx)));
	pi.on("agent_end", (event, ctx) => {
		keepFooterFresh(ctx);
		return afterPayment(event, ctx);
	});
	pi.on("session_compact", afterPayment);
	pi.on("session_tree", afterPayment);

	pi.on("after_provider_response", ({ headers }, ctx) =>
		passively(PLANS, ctx, ({ subscriptions }) => subscriptions.onHeaders(headers)),
	);
	pi.on("provider_stream_event", ({ data, provider }, ctx) => {
		if (!("rate_limits" in fieldsOf(data))) return undefined;
		return passively(PLANS, ctx, ({ subscriptions }) => subscriptions.onStreamEvent(data, provider));
	});
	pi.on("model_select", (_event, ctx) => {
		if (loading) refreshFooter(ctx);
	});

	return {
		describeCaps: async (ctx: ExtensionContext) => (await limitsOf(ctx)).budgets.describeCaps(),
		async settings(ctx: ExtensionContext): Promise<Settings> {
			const { CONFIG } = await import("./budgets/config.ts");
			return settingsOf(CONFIG, ctx, () => void refreshFooter(ctx));
		},
		/** Returns what to tell the user, or throws. */
		async runBudgetCommand(typed: string, ctx: ExtensionContext): Promise<string> {
			const { runBudgetCommand } = await import("./budgets/budget-command.ts");
			keepFooterFresh(ctx);
			return runBudgetCommand(typed, (await limitsOf(ctx)).budgets, pi, ctx);
		},
	};
}

export type Limits = ReturnType<typeof registerLimits>;
