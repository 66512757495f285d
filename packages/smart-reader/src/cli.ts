#!/usr/bin/env node
import { statSync } from "node:fs";
import { parseArgs } from "node:util";
import { LANGUAGE_NAMES } from "@pi-lean/core/outline";
import { messageOf, printable } from "@pi-lean/core/text";
import { showFile } from "./reading/file-command.ts";

const USAGE = `Usage: pi-smart-reader FILE [SYMBOL...]
       pi-smart-reader map [FOLDER] [QUERY]
       pi-smart-reader what-if [--model NAME] [SESSION|FOLDER]...

Prints the outline of FILE, or the source of each SYMBOL (a name or Class.method).
Languages: ${LANGUAGE_NAMES}. Other code gets a rough map.

map lists the files of FOLDER that matter most for QUERY. See map --help.
what-if estimates what your recorded pi sessions would have cost with folding. With no path it takes them all.`;

async function main(): Promise<number> {
	if (process.argv[2] === "what-if" && !process.argv.some((word) => word === "--help" || word === "-h"))
		return (await import("./history/what-if/run-what-if.ts")).runWhatIf(process.argv.slice(3));
	// A script that is called "map" is outlined like any other file.
	const isMap = process.argv[2] === "map" && !statSync("map", { throwIfNoEntry: false })?.isFile();
	if (isMap) return (await import("./finding/map-command.ts")).runMap(process.argv.slice(3));
	const { values, positionals } = parseArgs({
		options: { help: { type: "boolean", short: "h" } },
		allowPositionals: true,
		strict: false,
	});
	const [path, ...names] = positionals;
	if (values.help) {
		console.log(USAGE);
		return 0;
	}
	const unknownOption = Object.keys(values)[0];
	if (unknownOption || !path) {
		console.error(unknownOption ? `pi-smart-reader: unknown option "${printable(unknownOption)}"\n${USAGE}` : USAGE);
		return 2;
	}

	return showFile(path, names).catch((error: unknown) => {
		console.error(printable(`pi-smart-reader: ${path}: ${messageOf(error)}`));
		return 1;
	});
}

process.exitCode = await main();
