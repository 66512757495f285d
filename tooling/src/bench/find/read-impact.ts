// What the two benchmarks of impact mode share.
import { spawnSync } from "node:child_process";
import { hashText } from "@pi-lean/core/text";
import { type Call, type Pi, printedCalls } from "../../harness/index.ts";

/** Such as `[direct: 3 uses]`, or the answer's first line or last line. */
const HEADING = /^\[(impact|[a-z ]+(?=:)|page)/;
/** Such as `src/a.ts`, or `src/a.ts:3,7-9 · note`. */
const FILE_LINE = /^([^ [].*?)(?::([\d,-]+)(?: · .*)?)?$/;
/** A line of source, such as `  12: parse(text)`. */
const SOURCE_LINE = /^ +(\d+): /;
const INDIRECT_HEADINGS = ["their dependents", "tests reached", "not covered"];

export const run = (cwd: string, command: string, ...args: string[]): string =>
	spawnSync(command, args, { cwd, encoding: "utf8", maxBuffer: 1 << 30, stdio: ["ignore", "pipe", "ignore"] }).stdout;
export const inFixedOrder = <Item>(items: Item[], keyOf: (item: Item) => string): Item[] =>
	items.toSorted((a, b) => hashText(keyOf(a)).localeCompare(hashText(keyOf(b))));

/** Each line that the answer lists, with the heading that it stands under, and the size of its direct uses. */
export async function impactOf(pi: Pi, path: string, symbol: string) {
	const headings = new Map<string, string>();
	let directChars = 0;
	let allChars = 0;
	let heading = "";
	let file = "";
	let call: Call | undefined = ["smart_read", { path, mode: "impact", symbol, wait: true }];
	while (call) {
		const { text, isError } = await pi.call(call);
		if (isError) throw new Error(text);
		for (const line of text.split("\n")) {
			heading = HEADING.exec(line)?.[1] ?? heading;
			const [, namedFile, ranges = ""] = FILE_LINE.exec(line) ?? [];
			file = namedFile ?? file;
			if (INDIRECT_HEADINGS.includes(heading)) continue;
			directChars += line.length + 1;
			for (const range of [...ranges.split(","), SOURCE_LINE.exec(line)?.[1] ?? ""].filter(Boolean)) {
				const [first = 0, last = first] = range.split("-").map(Number);
				for (let number = first; number <= last; number++) headings.set(`${file}:${number}`, heading);
			}
		}
		allChars += text.length;
		[call] = printedCalls(/^\[page .*/m.exec(text)?.[0] ?? "");
	}
	return { headings, directChars, allChars };
}
