#!/usr/bin/env node
import { parseArgs } from "node:util";
import { agentFolder, sessionFolders, withShellProgress } from "@pi-lean/core/recordings";
import { messageOf, printable } from "@pi-lean/core/text";
import { readCost } from "./cost/summary/read-cost.ts";
import { costAsJson } from "./cost/view/cost-as-json.ts";
import { costLines } from "./cost/view/cost-lines.ts";
import { PLAIN_PAGE } from "./cost/view/page.ts";
import { DEFAULT_DAYS, daysIn, describeDays } from "./period/days.ts";

const USAGE = "Usage: pi-tool-stats cost [days] [--json]";
const HELP = `${USAGE}

Prints what pi cost in the last ${DEFAULT_DAYS} days, or in as many as you say, and why. It reads pi's session files.
Set PI_CODING_AGENT_DIR or PI_CODING_AGENT_SESSION_DIR as you do for pi.`;
const OPTIONS = { json: { type: "boolean" }, help: { type: "boolean", short: "h" } } as const;

/** Nothing if only the help is wanted. */
function readArguments(): { days: number; asJson?: boolean } | undefined {
	const { values, positionals } = parseArgs({ options: OPTIONS, allowPositionals: true });
	const [command, ...days] = positionals;
	if (values.help) return undefined;
	if (command !== "cost") throw new Error(command ? `"${command}" is not a command` : "Name a command");
	return { days: daysIn(days.join(" ")), asJson: values.json };
}

async function printCost(days: number, asJson?: boolean): Promise<void> {
	const { folders, problems } = sessionFolders();
	const report = await withShellProgress("Reading sessions", (onProgress) =>
		readCost(days, { agentFolder: agentFolder(), folders, onProgress }),
	);
	report.problems.push(...problems);
	if (asJson) return console.log(JSON.stringify(costAsJson(report), null, 2));
	const lines = costLines(report, { ...PLAIN_PAGE, width: process.stdout.columns || PLAIN_PAGE.width });
	const searched = report.sessions.length === 0 ? [printable(`Searched: ${folders.join(", ")}`)] : [];
	console.log([`pi-tool-stats cost · ${describeDays(days)}`, "", ...lines, ...searched].join("\n"));
}

async function main(): Promise<number> {
	let wanted: ReturnType<typeof readArguments>;
	try {
		wanted = readArguments();
	} catch (error) {
		console.error(`pi-tool-stats: ${printable(messageOf(error))}\n${USAGE}`);
		return 2;
	}
	if (wanted) await printCost(wanted.days, wanted.asJson);
	else console.log(HELP);
	return 0;
}

process.exitCode = await main();
