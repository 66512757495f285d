#!/usr/bin/env node
import { hasErrorCode, messageOf, printable } from "@pi-lean/core/text";
import { COST_ARGUMENTS, type CostArguments, printCost, readCostArguments } from "./cost/in-shell.ts";
import { DEFAULT_DAYS, PERIOD_FORMS } from "./period/period.ts";

const USAGE = `Usage: pi-tool-stats cost ${COST_ARGUMENTS}`;
const HELP = `${USAGE}

Prints what pi cost, and why. It reads pi's session files.

  PERIOD            ${PERIOD_FORMS}. The default is ${DEFAULT_DAYS} days
  --since, --until  The first and the last day, in any of those forms
  --project [NAME]  One project, by its folder's name or path. The default is the present one
  --model NAME      The models whose provider/id contains NAME
  --by UNIT         Groups the chart by day, week or month
  --format FORMAT   Prints html, md, csv or json, without prompts
  --output FILE     Writes that to a file. Only an earlier report is overwritten
  --prompts         Names each session by the first words of its prompt
  --json            Short for --format json --prompts

Set PI_CODING_AGENT_DIR or PI_CODING_AGENT_SESSION_DIR as you do for pi.`;

function readArguments([command, ...words]: string[]): CostArguments {
	if (command === "cost") return readCostArguments(words, process.cwd());
	// `--json` may also stand before the command.
	if (command === "--json" && words.includes("cost")) return readArguments([...words, command]);
	throw new Error(command ? `"${command}" is not a command` : "Name a command");
}

const complain = (error: unknown): void => console.error(`pi-tool-stats: ${printable(messageOf(error))}`);

async function main(words: string[]): Promise<number> {
	if (words.includes("--help") || words.includes("-h")) {
		console.log(HELP);
		return 0;
	}
	let wanted: CostArguments;
	try {
		wanted = readArguments(words);
	} catch (error) {
		complain(error);
		console.error(USAGE);
		return 2;
	}
	await printCost(wanted);
	return 0;
}

// A reader such as `head` may close the pipe early, which is no failure.
process.stdout.on("error", (error) => {
	if (!hasErrorCode(error, "EPIPE")) throw error;
});
process.exitCode = await main(process.argv.slice(2)).catch((error: unknown) => {
	complain(error);
	return 1;
});
