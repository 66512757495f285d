// How much of a ChatGPT or Claude plan has been used, as the latest response reported it. A "window" here is a rate
// limit's period, such as 5 hours or 7 days, and not the context window. All pi processes share one file per plan.

import { MINUTE_MS, parsedAs } from "@pi-lean/core/text";
import * as z from "zod/mini";
import { dataPath, readJsonOrEmpty, replaceFile } from "../agent-files.ts";

const PLAN_NAMES = ["ChatGPT", "Claude"] as const;
type PlanName = (typeof PLAN_NAMES)[number];

/** Epoch milliseconds that a `Date` can hold. */
const Time = z.number().check(z.minimum(0), z.maximum(8e15));
const Sample = z.object({ time: Time, usedPercent: z.number() });

const UsageWindow = z.object({
	minutes: z.number().check(z.positive()),
	usedPercent: z.number().check(z.minimum(0)),
	resetsAt: z.optional(Time),
	/** Earlier readings of this window, oldest first. They give the pace. */
	samples: z.array(Sample),
});
export type UsageWindow = z.infer<typeof UsageWindow>;

const PlanUsage = z.object({
	plan: z.enum(PLAN_NAMES),
	/** The provider whose response carried the figures. */
	provider: z.string(),
	seenAt: Time,
	/** The request was charged for, on top of the plan. */
	isExtraUsage: z.boolean(),
	windows: z.array(UsageWindow),
});
export type PlanUsage = z.infer<typeof PlanUsage>;

export const checkedWindow = (value: unknown): UsageWindow | undefined => parsedAs(UsageWindow, value);

const pathOf = (agentFolder: string, plan: PlanName): string =>
	dataPath(agentFolder, "plans", `${plan.toLowerCase()}.json`);

/** A damaged file counts as missing, since the next response replaces it. */
export function readPlanUsage(agentFolder: string, plan: PlanName): PlanUsage | undefined {
	const stored = readJsonOrEmpty(pathOf(agentFolder, plan));
	return stored.version === 1 ? parsedAs(PlanUsage, stored) : undefined;
}

/** The windows that have not been reset since they were read. */
export const openWindowsOf = ({ windows, seenAt }: PlanUsage, now: number): UsageWindow[] =>
	windows.filter(({ minutes, resetsAt }) => now < (resetsAt ?? seenAt + minutes * MINUTE_MS));

export const readPlans = (agentFolder: string, now: number): PlanUsage[] =>
	PLAN_NAMES.flatMap((plan) => readPlanUsage(agentFolder, plan) ?? [])
		.map((usage) => ({ ...usage, windows: openWindowsOf(usage, now) }))
		.filter(({ windows }) => windows.length > 0);

export const savePlanUsage = (agentFolder: string, usage: PlanUsage): Promise<void> =>
	replaceFile(pathOf(agentFolder, usage.plan), `${JSON.stringify({ version: 1, ...usage })}\n`);
