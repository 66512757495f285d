import { startPi } from "@pi-lean/tooling/testing";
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

export const isOutline = ({ text }) => text.startsWith("[outline of ");

/** An extension that changes the text of every `read` result. */
export const rewritesReads = (change) => (pi) =>
	pi.on("tool_result", (event) =>
		event.toolName === "read" && !event.isError
			? { content: [{ type: "text", text: change(event.content[0].text) }] }
			: undefined,
	);
