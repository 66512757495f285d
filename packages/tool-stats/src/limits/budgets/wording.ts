// Caps and amounts as the user reads and types them.
import { formatDollars } from "@pi-lean/core/text";
import { shortDollars } from "../../screen/page.ts";
import type { CapState } from "./caps.ts";
import type { CapPeriod } from "./config.ts";

const WHEN: Record<CapPeriod, string> = {
	session: "this session",
	day: "today",
	week: "this week",
	month: "this month",
};

/** Reads `20`, `$2.50` or `1,000`. A comma that could be a decimal point is refused. */
export function dollarsIn(typed: string): number | undefined {
	const digits = /^\$?((?:\d{1,9}|[1-9]\d{0,2}(?:,\d{3}){1,2})(?:\.\d+)?|\.\d+)\$?$/.exec(typed.trim())?.[1];
	return digits === undefined ? undefined : Number(digits.replaceAll(",", ""));
}

export const capInFooter = ({ spent, limit, period, isForProject }: CapState): string =>
	`${formatDollars(spent)}/${shortDollars(limit)} ${period === "day" ? WHEN.day : period}${isForProject ? " here" : ""}`;

export const describeRemainder = ({ spent, limit, period, isForProject }: CapState): string =>
	`${formatDollars(Math.max(0, limit - spent))} of ${shortDollars(limit)} left ${WHEN[period]}${isForProject ? " here" : ""}`;

export function describeCap({ spent, limit, dollars, period, isForProject, projectFile }: CapState): string {
	const allowance = limit > dollars ? `, which you raised to ${shortDollars(limit)} for ${WHEN[period]}` : "";
	const place = isForProject ? " in this project" : "";
	const origin = projectFile ? ` (set in ${projectFile})` : "";
	return `${formatDollars(spent)} spent ${WHEN[period]}${place}, of a cap of ${shortDollars(dollars)}${origin}${allowance}`;
}

export function howToRaise({ spent, dollars, period, isForProject, projectFile }: CapState): string {
	if (projectFile) return `raise the cap in ${projectFile}`;
	// Whole dollars, with room for half the cap again.
	const raised = Math.floor(spent + dollars / 2) + 1;
	return `raise the cap, as with /tool-stats budget ${raised}${period === "day" ? "" : ` ${period}`}${isForProject ? " --project" : ""}`;
}
