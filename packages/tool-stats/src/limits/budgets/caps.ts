// The spending caps that are in force, and how much of each has been spent. An "allowance" is a higher amount that the
// user permits for the current period after reaching a cap.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { configFiles, type LoadedConfig, loadConfig, loadUserConfig, quoteValue } from "@pi-lean/core/settings";
import { dateOf, localDay } from "@pi-lean/core/text";
import { firstDayOf, startOfDay } from "../../period/calendar.ts";
import type { Spending } from "../spending/track-spending.ts";
import { type Budget, CAP_PERIODS, type CapPeriod, CONFIG, type Config } from "./config.ts";

export interface Cap {
	period: CapPeriod;
	dollars: number;
	/** Only the present project's spending counts. */
	isForProject: boolean;
	/** The project's own config file, if the cap comes from there. */
	projectFile?: string;
}

export interface Caps {
	caps: Cap[];
	countsSubscriptions: boolean;
	problems: string[];
	/** A config file may set a cap, but none of its caps can be read. */
	isUnreadable: boolean;
}

export interface CapState extends Cap {
	/** Changes with each new period, and when the user changes the cap. */
	id: string;
	spent: number;
	/** The cap, or the higher amount that the user has allowed for this period. */
	limit: number;
}

const capsIn = (budget: Budget = {}, scope: Pick<Cap, "isForProject" | "projectFile">): Cap[] =>
	CAP_PERIODS.flatMap((period) => (budget[period] === undefined ? [] : { period, dollars: budget[period], ...scope }));

const hasInvalidBudget = ({ rejected, unknown }: LoadedConfig<Config>): boolean =>
	[...rejected, ...unknown].some((key) => /budget/i.test(key));

/** A project's caps are added to the user's, so they cannot loosen anything. */
export function readCaps(ctx: ExtensionContext, project: string): Caps {
	const loaded = loadConfig(CONFIG, ctx);
	const { userConfig, sources, wishes } = loaded;
	const usersCaps = [
		...capsIn(userConfig.budget, { isForProject: false }),
		...capsIn(userConfig.projectBudgets[project], { isForProject: true }),
	];
	const caps = [...usersCaps, ...capsIn(loaded.project.budget, { isForProject: true, projectFile: sources.budget })];
	// A project's cap can stand in for an invalid one, unless that is the user's own, which may be lower.
	const hasSafeFallback = () =>
		caps.length > 0 && !hasInvalidBudget(loadUserConfig(CONFIG, configFiles(CONFIG.packageName, ctx.cwd).user));
	const refused = wishes.map(
		({ key, value }) => `This project's "${key}": ${quoteValue(value)} is ignored. A project can only lower a cap`,
	);
	return {
		caps,
		countsSubscriptions: userConfig.countSubscriptions || loaded.config.countSubscriptions,
		problems: [...loaded.problems, ...refused],
		isUnreadable: usersCaps.length === 0 && hasInvalidBudget(loaded) && !hasSafeFallback(),
	};
}

/** When the longest of the caps' calendar periods began. Undefined if all caps are for a session. */
export function startOfLongestPeriod(caps: Cap[], now: number): number | undefined {
	const firstDays = caps.flatMap(({ period }) => (period === "session" ? [] : firstDayOf(period, localDay(now))));
	return firstDays.length > 0 ? startOfDay(Math.min(...firstDays)) : undefined;
}

export function measureCap(cap: Cap, countsSubscriptions: boolean, spending: Spending, now: number): CapState {
	const { period, dollars, isForProject } = cap;
	const { journal, project, conversation } = spending;
	const firstDay = period === "session" ? undefined : firstDayOf(period, localDay(now));
	let spent = 0;
	for (const daily of journal.contents().spending.values()) {
		const isCounted =
			firstDay === undefined
				? daily.conversation === conversation
				: daily.day >= firstDay && (!isForProject || daily.project === project);
		if (isCounted) spent += daily.charged + (countsSubscriptions ? daily.subscription : 0);
	}
	const scope = firstDay === undefined ? conversation : `${dateOf(firstDay)} ${isForProject ? project : "all"}`;
	// The journal stores this id, with allowances and warnings.
	const id = `${dollars} ${period} ${scope}`;
	return { ...cap, id, spent, limit: Math.max(dollars, journal.contents().allowances.get(id)?.dollars ?? 0) };
}

/** Sums of floating-point dollars can fall short of a round amount by a rounding error. */
const ROUNDING = 1e-9;
const WARNING_SHARE = 0.8;

export const isReached = ({ spent, limit }: CapState): boolean => spent + ROUNDING >= limit;
export const isNear = ({ spent, limit }: CapState): boolean => spent + ROUNDING >= WARNING_SHARE * limit;
