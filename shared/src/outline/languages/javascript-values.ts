// In JavaScript, the assigned value decides what a name is: a function, a class, an object of methods, or data.
import type { Node } from "web-tree-sitter";
import { type Declaration, field, withoutCommentNodes } from "./language.ts";

const FUNCTIONS = ["arrow_function", "function_expression", "generator_function"];
const VALUE_WRAPPERS = ["parenthesized_expression", "as_expression", "satisfies_expression", "non_null_expression"];
const CALLS = ["call_expression", "new_expression"];
/** How far into calls and object literals to look for code. */
const MAX_DEPTH = 4;
/**
 * A callback that starts more lines than this into a call is just one argument, and not a function that the call wraps.
 */
const MAX_WRAPPER_LINES = 5;
const MAX_SHOWN_CHARS = 80;
/** An immediately invoked function of this many lines counts as a module. A shorter one is plain code. */
const MIN_MODULE_LINES = 40;

type ValueDetails = Pick<Declaration, "kind" | "value" | "members" | "listedMembers"> & { body?: Node | null };

export const isFunction = (node: Node): boolean => FUNCTIONS.includes(node.type);

export const argumentsOf = (call: Node): Node[] => withoutCommentNodes(field(call, "arguments")?.namedChildren ?? []);

const lineCountOf = (node: Node): number => node.endPosition.row - node.startPosition.row + 1;

function unwrap(node: Node): Node {
	let inner = node;
	while (VALUE_WRAPPERS.includes(inner.type)) {
		const [child] = withoutCommentNodes(inner.namedChildren);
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

/** The bodies that hold a whole module: `(function () {…})()`, its UMD form, or AMD's `define(…)`. */
export function functionsOfModuleWrapper(node: Node): Node[] {
	const call = unwrap(node.type === "unary_expression" ? (field(node, "argument") ?? node) : node);
	const target = call.type === "call_expression" ? field(call, "function") : null;
	if (!target || lineCountOf(call) < MIN_MODULE_LINES) return [];
	const callee = unwrap(target.type === "member_expression" ? (field(target, "object") ?? target) : target);
	if (!isFunction(callee) && !(callee.type === "identifier" && callee.text === "define")) return [];
	return [callee, ...argumentsOf(call).map(unwrap)].filter(isFunction).flatMap((fn) => field(fn, "body") ?? []);
}

function holdsCode(object: Node, depth: number): boolean {
	return object.namedChildren.some((member) => {
		if (member.type !== "pair") return member.type === "method_definition";
		const { kind, members } = describeValue(field(member, "value"), depth + 1);
		return kind !== "variable" || members !== undefined;
	});
}

export function describeValue(value: Node | null, depth = 0): ValueDetails {
	const data: ValueDetails = { kind: "variable", value };
	if (!value || depth > MAX_DEPTH) return data;
	const node = unwrap(value);
	const { type } = node;
	if (FUNCTIONS.includes(type)) return { kind: "function", body: field(node, "body") };
	if (type === "class") {
		const body = field(node, "body");
		return { kind: "type", body, members: body?.namedChildren };
	}
	if (type === "object") {
		return holdsCode(node, depth) ? { kind: "variable", body: node, members: node.namedChildren } : data;
	}
	if (type === "assignment_expression") return describeValue(field(node, "right"), depth + 1);
	if (type === "member_expression") return withMembers(field(node, "object"), depth) ?? data;
	if (!CALLS.includes(type)) return data;
	const bodies = functionsOfModuleWrapper(node);
	if (bodies.length > 0) {
		return {
			kind: "module",
			body: bodies[0],
			members: bodies.flatMap((b) => b.namedChildren),
			listedMembers: "definitions",
		};
	}
	for (const argument of argumentsOf(node)) {
		if (argument.startPosition.row - node.startPosition.row > MAX_WRAPPER_LINES) break;
		const wrapped = describeValue(argument, depth + 1);
		if (!wrapped.body) continue;
		// A store's methods are in the object that its callback returns: `create((set) => ({…}))`.
		const store = wrapped.body.type === "parenthesized_expression" ? withMembers(wrapped.body, depth) : undefined;
		// What fits on a short line is shown whole, so that `items.map((item) => item.id)` does not pass for a function.
		const isShort = !wrapped.members && lineCountOf(node) === 1 && node.endIndex - node.startIndex <= MAX_SHOWN_CHARS;
		return store ?? (isShort ? { ...data, kind: wrapped.kind } : wrapped);
	}
	return withMembers(field(node, "function"), depth) ?? data;
}

/** Describes the start of a chain such as `createSlice({…}).reducer`, if that start holds methods. */
function withMembers(node: Node | null, depth: number): ValueDetails | undefined {
	const described = describeValue(node, depth + 1);
	return described.members && described;
}
