import { allOf, type Binding, type ImportForm, named, withoutComments } from "./import.ts";

const MAX_NESTING = 10;

/** Each path in a tree such as `a::{self, b::{c, d as e}, f::*}`. */
function bindingsOfTree(tree: string): Binding[] {
	const bindings: Binding[] = [];
	const prefixes: string[][] = [];
	for (const [, item = "", delimiter] of withoutComments(tree).matchAll(/([^{},]*)([{},]|$)/g)) {
		const [written = "", as] = item.trim().split(/\sas\s/);
		const segments = written.match(/\w+|\*/g) ?? [];
		const path = [...(prefixes.at(-1) ?? []), ...segments];
		if (delimiter === "{") {
			if (prefixes.push(path) > MAX_NESTING) break;
			continue;
		}
		if (delimiter === "}") prefixes.pop();
		if (path.at(-1) === "self") path.pop();
		const name = segments.length > 0 ? path.pop() : undefined;
		if (name) bindings.push(name === "*" ? allOf(path.join("::")) : named(path.join("::") || "self", name, as?.trim()));
	}
	return bindings;
}

/** This also matches without the `;`. Failing there would restart the search at each later `use`, in quadratic time. */
const USE = /\buse\s([^;()=]{1,20000})(;?)/g;

export const RUST: ImportForm[] = [{ pattern: USE, read: ([tree = "", end]) => (end ? bindingsOfTree(tree) : []) }];
