// Finds a shell script's definitions by patterns. Nearly every repository has a few scripts, and V8 takes 500 MB to
// optimise Bash's grammar once that has parsed a few. The index needs too little from a script to justify that.
import { type Literal, literalAt } from "@pi-lean/core/outline";
import type { Definition } from "./definitions.ts";

/** `function name` or `name()`, with the indentation. */
const FUNCTION = /^([ \t]{0,40})(?:function[ \t]+([\w:.+-]{1,100})|([\w:.+-]{1,100})[ \t]?\(\)(?=\s*(?:[{(]|$)))/;
const VARIABLE = /^(?:(?:export|readonly|declare(?: -\w+)?) )?(\w{1,100})=/;
/** The end of a one-line function, as in `f() { g; }`. */
const CLOSED_AT_END = /[;\s]\}\s*(?:#|$)|\s\)\s*$/;

/** A script's top-level variables and functions. A function ends at the next closing bracket with its indentation. */
export function shellDefinitions(text: string, literals: readonly Literal[]): Definition[] {
	const definitions: Definition[] = [];
	let open: { definition: Definition; indent: string } | undefined;
	let from = 0;
	for (const [index, line] of text.split("\n").entries()) {
		const span = { startLine: index + 1, endLine: index + 1, from, to: from + line.length, aliases: [] };
		from = span.to + 1;
		if (open) {
			if (!line.startsWith(`${open.indent}}`) && !line.startsWith(`${open.indent})`)) continue;
			open.definition.endLine = span.endLine;
			open.definition.to = span.to;
			open = undefined;
			continue;
		}
		if (literalAt(literals, span.from)) continue;
		const [, indent = "", nameAfterKeyword, name = nameAfterKeyword] = FUNCTION.exec(line) ?? [];
		const variable = name ? undefined : VARIABLE.exec(line)?.[1];
		if (variable) definitions.push({ ...span, kind: "variable", path: [variable], label: variable });
		if (!name) continue;
		const definition: Definition = { ...span, kind: "function", path: [name], label: `${name}()` };
		definitions.push(definition);
		if (!CLOSED_AT_END.test(line.slice(-200))) open = { definition, indent };
	}
	return definitions;
}
