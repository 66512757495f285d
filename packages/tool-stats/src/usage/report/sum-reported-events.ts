// What other packages reported, added up for the report's period.
import { sum } from "@pi-lean/core/text";
import type { Tally } from "../log/tally.ts";

export interface EventTotals {
	name: string;
	count: number;
	/** Tokens saved, or milliseconds spent classifying. */
	total: number;
	/** Tokens saved, or prompts, by local day. */
	perDay: Map<number, number>;
}

const THINKING_LEVELS = ["off", "minimal", "low", "medium", "high", "xhigh", "max"];

export function sumReportedEvents(kind: "saving" | "thinking", { reported }: Tally, firstDay: number): EventTotals[] {
	const all = [...(reported.get(kind) ?? [])].map(([name, byDay]) => {
		const days = [...byDay].filter(([day]) => day >= firstDay);
		return {
			name,
			count: sum(days.map(([, { count }]) => count)),
			total: sum(days.map(([, { total }]) => total)),
			perDay: new Map(days.map(([day, { count, total }]) => [day, kind === "saving" ? total : count])),
		};
	});
	const rank = ({ name, total }: EventTotals) => (kind === "saving" ? -total : THINKING_LEVELS.indexOf(name));
	return all.filter(({ count, total }) => count > 0 || total !== 0).sort((a, b) => rank(a) - rank(b));
}
