// What npm run add and npm run remove share as commands.
// This folder runs on Node 20 with nothing installed, so that removing needs no network. It cannot import the core or pi.
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { NAMES } from "../setup/build-elsewhere.mjs";

/** @typedef {{ names: string[], project: string, isLocal: boolean, purges: boolean }} Request */

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

/** @param {string} line Paths come from files, and could hold a terminal's control codes. */
const printable = (line) => line.replace(/[\p{Cc}\p{Bidi_Control}]/gu, encodeURIComponent);

/** @param {string} line */
export const say = (line) => console.log(printable(line));

/** @param {string} line */
export function complain(line) {
	console.error(printable(line));
	process.exitCode = 1;
}

/** @param {string} text Quoted, if it needs that to be one word of a printed command. */
export const shellWord = (text) => (/^[\w@%+:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

/**
 * @param {string[]} flags
 * @returns {Request}
 */
function readArguments(flags) {
	const { values, positionals } = parseArgs({
		args: process.argv.slice(2).filter((argument) => argument !== "--"),
		options: Object.fromEntries(flags.map((flag) => [flag, { type: "boolean" }])),
		allowPositionals: true,
	});
	const names = positionals.flatMap((name) => (name === "all" ? NAMES : name.replace(/^pi-/, "")));
	const unknown = names.find((name) => !NAMES.includes(name));
	if (unknown !== undefined) throw new Error(`There is no package "${unknown}".`);
	if (names.length === 0) throw new Error("Name a package.");
	// npm runs a script in the clone, and puts the user's folder in INIT_CWD.
	const project = resolve(process.env.INIT_CWD ?? ".");
	return { names: [...new Set(names)], project, isLocal: "local" in values, purges: "purge" in values };
}

/**
 * @param {string} verb
 * @param {Record<string, string>} flags Each with what it does.
 * @param {(request: Request) => Promise<void>} work
 */
export async function runCommand(verb, flags, work) {
	let request;
	try {
		request = readArguments(Object.keys(flags));
	} catch (error) {
		complain(messageOf(error));
		console.error(`Usage: npm run ${verb} NAME... [-- OPTION...]\nA NAME is ${NAMES.join(", ")} or all.`);
		for (const [flag, effect] of Object.entries(flags)) console.error(`  --${flag}  ${effect}`);
		process.exitCode = 2;
		return;
	}
	// With a listener, a signal waits for the next pause. So a step is never cut in half, and its clean-up runs.
	for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(1));
	await work(request).catch((error) => complain(`npm run ${verb} stopped: ${messageOf(error)}`));
}
