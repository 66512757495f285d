// Whether a subscription's rate-limit window, such as 5 hours, will be used up before its reset, at the present pace.

import { MINUTE_MS } from "@pi-lean/core/text";
import type { PlanUsage, UsageWindow } from "./plan-usage.ts";

/**
 * The pace is measured over at least this share of the window. For a week that is one day, so that the pace of a working
 * afternoon is not assumed for the night as well.
 */
const PACE_SHARE = 1 / 7;
/** After a rise of this many percentage points, the pace is measured without waiting for `PACE_SHARE`. */
const STEEP_RISE = 20;
const MAX_SAMPLES = 50;
/** Responses give one window's reset time with small differences. */
const RESET_TOLERANCE_MS = 5 * MINUTE_MS;

export const isSameWindow = (a: UsageWindow, b: UsageWindow): boolean =>
	a.minutes === b.minutes && Math.abs((a.resetsAt ?? 0) - (b.resetsAt ?? 0)) < RESET_TOLERANCE_MS;

/** Gives each window of a new reading the samples of the reading before it. */
export function withSamples(usage: PlanUsage, previous: PlanUsage | undefined): PlanUsage {
	const windows = usage.windows.map((window) => {
		const { minutes, usedPercent } = window;
		const earlier = previous?.windows.find((each) => isSameWindow(each, window))?.samples ?? [];
		// Use can fall, as after a change of plan, and the higher samples then say nothing about the pace.
		const samples = earlier.filter((sample) => sample.usedPercent <= usedPercent).slice(-MAX_SAMPLES);
		const isSampleDue = usage.seenAt - (samples.at(-1)?.time ?? 0) >= (minutes * MINUTE_MS) / MAX_SAMPLES;
		return { ...window, samples: isSampleDue ? [...samples, { time: usage.seenAt, usedPercent }] : samples };
	});
	return { ...usage, windows };
}

/** When the limit would be reached. Undefined if the reset comes first, or if it is too early to tell. */
export function timeOfLimit(window: UsageWindow, seenAt: number): number | undefined {
	const { minutes, usedPercent, resetsAt, samples } = window;
	if (resetsAt === undefined || usedPercent >= 100) return undefined;
	const lengthMs = minutes * MINUTE_MS;
	const windowStart = { time: resetsAt - lengthMs, usedPercent: 0 };
	const baseline = [windowStart, ...samples].findLast(
		(sample) => seenAt - sample.time >= PACE_SHARE * lengthMs || usedPercent - sample.usedPercent >= STEEP_RISE,
	);
	if (!baseline || baseline.time >= seenAt) return undefined;
	const msPerPercent = (seenAt - baseline.time) / (usedPercent - baseline.usedPercent);
	const time = seenAt + (100 - usedPercent) * msPerPercent;
	return msPerPercent > 0 && time < resetsAt ? time : undefined;
}
