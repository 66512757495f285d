// The use of a plan, from what a provider's response carries.
import { fieldsOf } from "@pi-lean/core/text";
import { checkedWindow, type PlanUsage, type UsageWindow } from "../../billing/plan-usage.ts";

export type Reading = Pick<PlanUsage, "plan" | "isExtraUsage" | "windows">;

const CLAUDE_PREFIX = "anthropic-ratelimit-unified-";
const CLAUDE_WINDOW_MINUTES = { "5h": 5 * 60, "7d": 7 * 24 * 60 };
const CHATGPT_WINDOWS = ["primary", "secondary"];

function numberOf(value: unknown): number {
	return typeof value === "number" || (typeof value === "string" && value.trim()) ? Number(value) : Number.NaN;
}

/** A rate-limit window. Empty if its length or its use is missing or makes no sense. */
function windowOf(minutes: unknown, usedPercent: unknown, resetSeconds: unknown): UsageWindow[] {
	const window = checkedWindow({
		minutes: numberOf(minutes),
		usedPercent: numberOf(usedPercent),
		resetsAt: 1000 * numberOf(resetSeconds) || undefined,
		samples: [],
	});
	return window ? [window] : [];
}

const chatGptReading = (windows: UsageWindow[]): Reading | undefined =>
	windows.length > 0 ? { plan: "ChatGPT", isExtraUsage: false, windows } : undefined;

function claudeReading(header: (name: string) => string | undefined): Reading | undefined {
	const windows = Object.entries(CLAUDE_WINDOW_MINUTES).flatMap(([name, minutes]) =>
		windowOf(minutes, 100 * numberOf(header(`${name}-utilization`)), header(`${name}-reset`)),
	);
	const saysExtraUsage = header("overage-in-use") === "true" || header("representative-claim") === "overage";
	const allowsExtraUsage = header("overage-status")?.startsWith("allowed") === true;
	// A request that is answered although the plan is used up, or there is no plan, is charged as extra usage.
	const hasNoPlanLeft = windows.length === 0 || windows.some(({ usedPercent }) => usedPercent >= 100);
	const isExtraUsage = saysExtraUsage || (allowsExtraUsage && hasNoPlanLeft);
	return windows.length > 0 || isExtraUsage ? { plan: "Claude", isExtraUsage, windows } : undefined;
}

export function readingInHeaders(headers: Record<string, string>): Reading | undefined {
	const byName = new Map(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));
	const chatGptWindows = CHATGPT_WINDOWS.flatMap((name) => {
		const header = (field: string) => byName.get(`x-codex-${name}-${field}`);
		return windowOf(header("window-minutes"), header("used-percent"), header("reset-at"));
	});
	return chatGptReading(chatGptWindows) ?? claudeReading((name) => byName.get(CLAUDE_PREFIX + name));
}

/** Over a WebSocket there are no headers, and ChatGPT sends the same figures as an event. */
export function readingInEvent(event: unknown): Reading | undefined {
	const { type, rate_limits: limits } = fieldsOf(event);
	if (type !== "codex.rate_limits") return undefined;
	return chatGptReading(
		CHATGPT_WINDOWS.flatMap((name) => {
			const window = fieldsOf(fieldsOf(limits)[name]);
			return windowOf(window.window_minutes, window.used_percent, window.reset_at);
		}),
	);
}
