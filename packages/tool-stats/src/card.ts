// What /lean shows of this package. It is imported on first use.
import type { Advice } from "@pi-lean/core/lean";
import { formatDollars, plural } from "@pi-lean/core/text";
import { MONTH_DAYS, queryForDays, type RunningPi, readCostInPi } from "./cost/index.ts";
import type { Limits } from "./limits/index.ts";

/** Splits advice such as `load rarely used tools on demand: /xray trim` into its words and its command. */
const ENDS_IN_COMMAND = /^(.*): (\/\S.*)$/;

export async function describeSpending(running: RunningPi, limits: Limits): Promise<string> {
	const { total } = await readCostInPi(queryForDays(1), running);
	const { caps } = await limits.describeCaps(running.ctx);
	const spent = `${formatDollars(total.cost - total.subscriptionCost)} spent`;
	const covered = total.subscriptionCost > 0 ? `, and ${formatDollars(total.subscriptionCost)} covered by a plan` : "";
	return `${spent}${covered}${caps.length > 0 ? `. ${caps.join(", ")}` : ", with no limit"}`;
}

export async function describeState({ ctx }: RunningPi, limits: Limits): Promise<string> {
	const { caps } = await limits.describeCaps(ctx);
	return `on, recording use${caps.length > 0 ? `, ${plural(caps.length, "limit")} set` : ""}`;
}

export async function adviceFor(running: RunningPi, limits: Limits): Promise<Advice | undefined> {
	const { caps, holdsRequests } = await limits.describeCaps(running.ctx);
	if (holdsRequests)
		return {
			urgency: "problem",
			text: "A spending limit holds back requests. Your next prompt will ask whether to go on.",
			command: "/tool-stats budget",
		};
	const [best] = (await readCostInPi(queryForDays(MONTH_DAYS), running)).advice;
	if (!best)
		return caps.length > 0
			? undefined
			: { urgency: "tip", text: "To cap a day's spending at $20, type /tool-stats budget 20" };
	const action = best.firstStep ?? best.action;
	const [, words = action, command] = ENDS_IN_COMMAND.exec(action) ?? [];
	const text = `In ${MONTH_DAYS} days, ${formatDollars(best.cost)} ${best.text}. ${words.charAt(0).toUpperCase()}${words.slice(1)}`;
	return { urgency: "saving", text: command ? `${text}.` : text, command };
}
