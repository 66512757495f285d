// In JavaScript, the assigned value decides what a name is: a function, a class, an object of methods, or data.

import type { Node } from "web-tree-sitter";
import type { Declaration } from "./language.ts";
import { childrenOf, field, firstChildOf } from "./nodes.ts";
import { insideOf } from "./rules.ts";

const FUNCTIONS = ["arrow_function", "function_expression", "generator_function"];
const VALUE_WRAPPERS = ["parenthesized_expression", "as_expression", "satisfies_expression", "non_null_expression"];
const CALLS = ["call_expression", "new_expression"];
/** How far into calls and object literals to look for code. */
const MAX_DEPTH = 4;
/** A callback that starts more lines than this into a call is just an argument, and not what the call wraps. */
const MAX_WRAPPER_LINES = 5;
const MAX_SHOWN_CHARS = 80;
/** An immediately invoked function of at least this many lines counts as a module. A shorter one is plain code. */
const MIN_MODULE_LINES = 40;

type ValueDetails = Pick<Declaration, "kind" | "value" | "members" | "listedMembers"> & { body?: Node | null };

export const isFunction = (node: Node): boolean => FUNCTIONS.includes(node.type);

export const argumentsOf = (call: Node): Node[] => childrenOf(field(call, "arguments"));

const lineCountOf = (node: Node): number => node.endPosition.row - node.startPosition.row + 1;

function unwrap(node: Node): Node {
	let inner = node;
	while (VALUE_WRAPPERS.includes(inner.type)) {
		const child = firstChildOf(inner);
		if (!child) break;
		inner = child;
	}
	return inner;
}

/** The string in `require("x")`, `require("x").y` or `require("x")(y)`. */
export function requiredModule(value: Node | null): Node | undefined {
	if (!value?.text.startsWith("require")) return undefined;
	const isRequire = (node: Node | null) =>
		node?.type === "call_expression" && field(node, "function")?.text === "require";
	const call = [value, field(value, "object") ?? field(value, "function")].find(isRequire);
	return call && lineCountOf(value) === 1 ? argumentsOf(call).find(({ type }) => type === "string") : undefined;
}

/** The inside of a call that holds a whole module: `(function () {…})()`, its UMD form, or AMD's `define(…)`. */
export function insideOfModuleWrapper(node: Node): Omit<ValueDetails, "kind"> | undefined {
	const call = unwrap(node.type === "unary_expression" ? (field(node, "argument") ?? node) : node);
	const target = call.type === "call_expression" ? field(call, "function") : null;
	if (!target || lineCountOf(call) < MIN_MODULE_LINES) return undefined;
	const callee = unwrap(target.type === "member_expression" ? (field(target, "object") ?? target) : target);
	if (!isFunction(callee) && !(callee.type === "identifier" && callee.text === "define")) return undefined;
	const functions = [callee, ...argumentsOf(call).map(unwrap)].filter(isFunction);
	const bodies = functions.flatMap((each) => field(each, "body") ?? []);
	const members = bodies.flatMap((body) => body.namedChildren);
	return bodies[0] && { body: bodies[0], members, listedMembers: "definitions" };
}

function holdsCode(object: Node, depth: number): boolean {
	return object.namedChildren.some((member) => {
		if (member.type !== "pair") return member.type === "method_definition";
		const { kind, members } = describeValue(field(member, "value"), depth + 1);
		return kind !== "variable" || members !== undefined;
	});
}

export function describeValue(value: Node | null, depth = 0): ValueDetails {
	const asData: ValueDetails = { kind: "variable", value };
	if (!value || depth > MAX_DEPTH) return asData;
	const node = unwrap(value);
	const { type } = node;
	if (isFunction(node)) return { kind: "function", body: field(node, "body") };
	if (type === "class") return { kind: "type", ...insideOf(field(node, "body")) };
	if (type === "object") return holdsCode(node, depth) ? { kind: "variable", ...insideOf(node) } : asData;
	if (type === "assignment_expression") return describeValue(field(node, "right"), depth + 1);
	if (type === "member_expression") return ifHasMembers(field(node, "object"), depth) ?? asData;
	if (!CALLS.includes(type)) return asData;
	const module = insideOfModuleWrapper(node);
	if (module) return { kind: "module", ...module };
	// A call such as `debounce(() => {…})` counts as the function, the class or the object that it is given.
	for (const argument of argumentsOf(node)) {
		if (argument.startPosition.row - node.startPosition.row > MAX_WRAPPER_LINES) break;
		const wrapped = describeValue(argument, depth + 1);
		if (!wrapped.body) continue;
		// A store's methods are in the object that its callback returns: `create((set) => ({…}))`.
		const store = wrapped.body.type === "parenthesized_expression" ? ifHasMembers(wrapped.body, depth) : undefined;
		// `items.map((item) => item.id)` also counts as a function here. A short call keeps its whole text in the
		// signature, with no body cut off, so the reader sees what the value really is.
		const isShort = !wrapped.members && lineCountOf(node) === 1 && node.endIndex - node.startIndex <= MAX_SHOWN_CHARS;
		return store ?? (isShort ? { ...asData, kind: wrapped.kind } : wrapped);
	}
	return ifHasMembers(field(node, "function"), depth) ?? asData;
}

/** Describes a value only if it has members, as `createSlice({…})` in `createSlice({…}).reducer` has. */
function ifHasMembers(node: Node | null, depth: number): ValueDetails | undefined {
	const described = describeValue(node, depth + 1);
	return described.members && described;
}
