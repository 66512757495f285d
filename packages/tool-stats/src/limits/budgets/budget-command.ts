// /tool-stats budget

import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { missingFromSubAgents, SUB_AGENT_SETTING, setLoadedInSubAgents, usesSubAgents } from "@pi-lean/core/inventory";
import { configFiles, readJsonFile, updateJsonFile, withLock } from "@pi-lean/core/settings";
import { fieldsOf } from "@pi-lean/core/text";
import { CAP_PERIODS, type CapPeriod, CONFIG } from "./config.ts";
import type { BudgetStatus, Budgets } from "./enforce-budgets.ts";
import { describeCap, dollarsIn } from "./wording.ts";

const COMMAND = "tool-stats";
const USAGE = `Use /tool-stats budget DOLLARS|off [${CAP_PERIODS.join("|")}] [--project], /tool-stats budget subscriptions on|off or /tool-stats budget sub-agents on|off`;

interface CapChange {
	/** Undefined removes the cap. */
	dollars?: number;
	periods: readonly CapPeriod[];
	isForProject: boolean;
}

/** The words may come in any order. A cap is for a day unless a period is named, and `off` alone is for all periods. */
function capChangeIn(words: string[]): CapChange {
	const periods = CAP_PERIODS.filter((period) => words.includes(period));
	const [value, ...extra] = words.filter((word) => word !== "--project" && !periods.some((period) => period === word));
	if (value === undefined) throw new Error(`Give an amount in dollars, or off. ${USAGE}`);
	const dollars = dollarsIn(value);
	const unknown = dollars === undefined && value !== "off" ? value : extra[0];
	if (unknown !== undefined) throw new Error(`"${unknown}" is not understood. ${USAGE}`);
	const defaultPeriods: readonly CapPeriod[] = dollars === undefined ? CAP_PERIODS : ["day"];
	return { dollars, periods: periods.length > 0 ? periods : defaultPeriods, isForProject: words.includes("--project") };
}

const unlessEmpty = (table: object): object | undefined =>
	Object.values(table).some((value) => value !== undefined) ? table : undefined;

function changedConfig(config: Record<string, unknown>, change: CapChange, project: string): Record<string, unknown> {
	const caps = Object.fromEntries(change.periods.map((period) => [period, change.dollars]));
	const withCaps = (budget: unknown) => unlessEmpty({ ...fieldsOf(budget), ...caps });
	if (!change.isForProject) return { budget: withCaps(config.budget) };
	const projects = fieldsOf(config.projectBudgets);
	return { projectBudgets: unlessEmpty({ ...projects, [project]: withCaps(projects[project]) }) };
}

async function updateConfig(cwd: string, changesTo: (config: Record<string, unknown>) => Record<string, unknown>) {
	const path = configFiles(CONFIG.packageName, cwd).user;
	await withLock(path, "another pi is changing the budget. Try again", () =>
		updateJsonFile(path, changesTo(readJsonFile(path))),
	);
}

function isOn([name, ...rest]: string[]): boolean {
	const word = rest.join(" ");
	if (word !== "on" && word !== "off") throw new Error(`budget ${name} takes on or off`);
	return word === "on";
}

function statusLines({ states, failure, countsSubscriptions }: BudgetStatus, pi: ExtensionAPI, ctx: ExtensionContext) {
	if (failure) return [`${failure}.`];
	if (states.length === 0) return ["No cap applies here. /tool-stats budget 20 caps each day at $20."];
	const remedy = usesSubAgents(pi) && missingFromSubAgents(pi, ctx, COMMAND, "/tool-stats budget sub-agents on");
	return [
		...states.map((state) => `${describeCap(state)}.`),
		countsSubscriptions
			? "List prices under a subscription count too."
			: "Only money that is charged counts. /tool-stats budget subscriptions on adds list prices under a subscription.",
		...(remedy ? [`A sub-agent in the foreground is counted, but a cap cannot stop it. ${remedy}.`] : []),
	];
}

/** Returns what to tell the user, or throws. */
export async function runBudgetCommand(typed: string, budgets: Budgets, pi: ExtensionAPI, ctx: ExtensionContext) {
	const words = typed.toLowerCase().split(/\s+/).filter(Boolean);
	if (words[0] === "sub-agents") {
		const file = await setLoadedInSubAgents(pi, COMMAND, isOn(words));
		const outcome = isOn(words) ? "now stop at a cap too" : "no longer load tool-stats";
		return `Foreground sub-agents ${outcome}. Saved as ${SUB_AGENT_SETTING} in ${file}.`;
	}
	if (words[0] === "subscriptions") {
		const countSubscriptions = isOn(words);
		await updateConfig(ctx.cwd, () => ({ countSubscriptions }));
	} else if (words.length > 0) {
		const change = capChangeIn(words);
		await updateConfig(ctx.cwd, (config) => changedConfig(config, change, budgets.project));
		// Permission to go beyond a cap ends when the cap changes. This command never changes a project's own file.
		await budgets.endAllowances(
			({ period, isForProject, projectFile }) =>
				!projectFile && change.periods.includes(period) && isForProject === change.isForProject,
		);
	}
	return statusLines(await budgets.update({ mayScan: true }), pi, ctx).join("\n");
}
