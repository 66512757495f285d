// `pi-smart-reader map`: smart_read's map, from a shell. It shares its index with pi.
import { existsSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { readRegularFile } from "@pi-lean/core/disk";
import { agentFolder } from "@pi-lean/core/recordings";
import { decodeText, messageOf, printable, shellWord } from "@pi-lean/core/text";
import { askForMap } from "./ask-index.ts";
import { closingLines } from "./closing-lines.ts";

const USAGE = `Usage: pi-smart-reader map [FOLDER] [QUERY...] [--page N] [--wait]

Prints the files in FOLDER that matter most for QUERY, which is plain words or names, with their most relevant symbols.
With no query it is an overview. It answers within about three seconds, or with --wait once every file is indexed.`;
const CLEAR_LINE = "\r\u001B[K";

const OPTIONS = { help: { type: "boolean", short: "h" }, page: { type: "string" }, wait: { type: "boolean" } } as const;

/** A first word that is no folder starts the query, unless it looks like a path. */
function readArguments(args: string[]) {
	const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
	const { page = "1", wait = false, help } = values;
	if (!/^[1-9]\d{0,8}$/.test(page)) throw new Error(`--page must be a whole number, 1 or more, and not "${page}"`);
	const [first = ".", ...rest] = positionals;
	// `statSync` alone throws for a query that is too long to be a name.
	const isFolder = existsSync(first) && statSync(first).isDirectory();
	if (!isFolder && /^\S*[\\/]\S*$/.test(first)) throw new Error(`${first} is not a folder`);
	const query = (isFolder ? rest : positionals).join(" ");
	return { folder: isFolder ? first : ".", query, page: Number(page), wait, help };
}

/** Outside pi there is no `read` tool to ask, so every readable file is allowed. */
async function allowedText(file: string): Promise<string | undefined> {
	try {
		return decodeText(readRegularFile(file));
	} catch {
		return undefined;
	}
}

async function printMap({ folder, query, page, wait }: ReturnType<typeof readArguments>): Promise<void> {
	const { stderr } = process;
	const onProgress = (text: string) => void (stderr.isTTY && stderr.write(CLEAR_LINE + text));
	const folders = { cwd: process.cwd(), agentFolder: agentFolder() };
	const asker = { ...folders, waits: wait, exitsAfterAnswer: true, allowedText, onProgress };
	const map = await askForMap(asker, resolve(folder), { query, page }).finally(() => onProgress(""));
	function commandWith(changes: { page: number | undefined; wait?: true }): string {
		const flags = [...(changes.page ? ["--page", `${changes.page}`] : []), ...(changes.wait || wait ? ["--wait"] : [])];
		const words = [folder, query].filter(Boolean);
		const endOfFlags = words.some((word) => word.startsWith("-")) ? ["--"] : [];
		return printable(["pi-smart-reader map", ...flags, ...endOfFlags, ...words.map(shellWord)].join(" "));
	}
	// The next process would index more files and rank them differently, so its page 2 would not continue this page 1.
	const pages = map.isUnfinished ? 1 : map.pages;
	console.log([...map.lines, ...closingLines({ ...map, pages }, page, commandWith)].join("\n"));
}

/** Returns the exit code. */
export async function runMap(args: string[]): Promise<number> {
	let request: ReturnType<typeof readArguments> | undefined;
	try {
		request = readArguments(args);
		if (request.help) console.log(USAGE);
		else await printMap(request);
		return 0;
	} catch (error) {
		const isUsageError = request === undefined;
		console.error(`pi-smart-reader: ${printable(messageOf(error))}${isUsageError ? `\n${USAGE}` : ""}`);
		return isUsageError ? 2 : 1;
	}
}
