// What a conversation pays to declare the tools of extensions and MCP servers that it never calls.
import { CORE_TOOLS } from "../../inventory/names.ts";
import { LOAD_TOOL, PACKAGE_BY_TOOL } from "../../session/index.ts";
import { sum } from "../../text/index.ts";
import type { LedgerStep, ReplyStep } from "./step.ts";

const PI_AND_LEAN_TOOLS = new Set([...CORE_TOOLS, ...PACKAGE_BY_TOOL.keys(), LOAD_TOOL, "codemode", "tool_search"]);

export interface UnusedTools {
	/** The declared tools that have not been called, each with the value that `priceSoFar` had when it was declared. */
	declared: ReadonlyMap<string, { tokens: number; priceBefore: number }>;
	/** The sum over `declared`. */
	tokens: number;
	called: ReadonlySet<string>;
	/** The running cost of one token that has been in every request so far. */
	priceSoFar: number;
}

export const NO_UNUSED_TOOLS: UnusedTools = { declared: new Map(), tokens: 0, called: new Set(), priceSoFar: 0 };

const withDeclared = (state: UnusedTools, declared: UnusedTools["declared"]): UnusedTools => ({
	...state,
	declared,
	tokens: sum([...declared.values()].map(({ tokens }) => tokens)),
});

export function unusedToolsAfter(state: UnusedTools, step: LedgerStep): UnusedTools {
	if (step.type !== "system" || step.tools.size === 0) return state;
	const declared = new Map(state.declared);
	for (const [name, { tokens }] of step.tools)
		if (!PI_AND_LEAN_TOOLS.has(name) && !state.called.has(name))
			declared.set(name, { tokens, priceBefore: state.priceSoFar });
	return withDeclared(state, declared);
}

/** `cost` is negative where the reply calls a tool for the first time, since that takes back the tool's earlier costs. */
export function payForUnusedTools(before: UnusedTools, { calls }: ReplyStep, tokenPrice: number) {
	const paid = { ...before, priceSoFar: before.priceSoFar + tokenPrice };
	const cost = before.tokens * tokenPrice;
	const firstCalled = new Set(calls.map(({ tool }) => tool).filter((tool) => before.declared.has(tool)));
	if (firstCalled.size === 0) return { unusedTools: paid, cost };
	const all = [...before.declared];
	const takenBack = all.map(([name, tool]) =>
		firstCalled.has(name) ? tool.tokens * (paid.priceSoFar - tool.priceBefore) : 0,
	);
	const called = new Set([...before.called, ...firstCalled]);
	const unusedTools = withDeclared({ ...paid, called }, new Map(all.filter(([name]) => !firstCalled.has(name))));
	return { unusedTools, cost: cost - sum(takenBack) };
}
