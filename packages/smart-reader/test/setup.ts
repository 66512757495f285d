import { printedCalls, startPi } from "@pi-lean/tooling/testing";
import smartReader from "../src/extension.ts";

/** A TypeScript function of `lines` lines whose body can be told from any other's. */
export const fn = (name, lines = 12) =>
	[`export function ${name}(input: string): string {`, ...body(name, lines - 2), "}", ""].join("\n");

const body = (name, lines) =>
	Array.from({ length: lines }, (_, n) => `  input = transform(input, "BODY of ${name}", ${n});`);

export const functions = (count, lines = 12) => Array.from({ length: count }, (_, n) => fn(`step${n}`, lines)).join("");

/** 480 lines, which one `read` returns whole. */
export const LONG = functions(40);
/** 3,600 lines and 190 KB, which `read` cuts. */
export const HUGE = functions(300);

export const start = ({ before = [], after = [], files, ...options } = {}) =>
	startPi({ extensions: [...before, smartReader, ...after], files: { "long.ts": LONG, ...files }, ...options });

export const read = (path, more = {}) => ["read", { path, ...more }];
export const write = (path, content) => ["write", { path, content }];
export const skeleton = (path) => ["smart_read", { path, options: { mode: "skeleton" } }];
export const symbol = (path, name) => ["smart_read", { path, options: { mode: "symbol", symbol: name } }];

// These wait for a whole answer, so that it does not depend on how busy the machine is.
const search = (path, options) => ["smart_read", { path, options: { wait: true, ...options } }];
export const impact = (path, name, more) => search(path, { mode: "impact", symbol: name, ...more });
export const map = (path, query, more) => search(path, { mode: "map", query, ...more });
export const find = (path, name) => search(path, { mode: "symbol", symbol: name });

/** The texts of a call's pages, each got by the call that the one before it prints. */
export async function allPages(pi, call) {
	const pages = [];
	for (let next = call; next; [next] = printedCalls(/^\[page .*/m.exec(pages.at(-1))?.[0] ?? ""))
		pages.push((await pi.call(next)).text);
	return pages;
}

export const isOutline = ({ text }) => text.startsWith("[outline of ");

/** An extension that changes the text of every `read` result. */
export const rewritesReads = (change) => (pi) =>
	pi.on("tool_result", (event) =>
		event.toolName === "read" && !event.isError
			? { content: [{ type: "text", text: change(event.content[0].text) }] }
			: undefined,
	);

/** An extension that blocks each `read` of a path with this in it. */
export const blocksReads = (part) => (pi) =>
	pi.on("tool_call", ({ toolName, input }) =>
		toolName === "read" && input.path.includes(part) ? { block: true } : undefined,
	);
