// From an entry of a session to its step. Fields are checked by hand, since a schema is too slow for a gigabyte of them.

import { isCheck, onlyFilePrintedBy, shellCommandIn, stepsOf } from "../../commands/index.ts";
import { foldEntries, isRecordCompaction, refusals, windows } from "../../session/index.ts";
import { viewsIn } from "../../session/kept.ts";
import { fieldsOf, isRecord, stringsIn, sum } from "../../text/index.ts";
import { estimateTokens } from "../index.ts";
import { paymentOf } from "../payment.ts";
import { CHARS_PER_TOKEN, contentTokens } from "../tokens.ts";
import { fingerprintLines } from "./fingerprint-lines.ts";
import { OUR_TOOLS, RATING_ENTRIES } from "./ours.ts";
import type { CallStep, ReplyStep, ResultStep, StandingPiece, Step, SystemStep } from "./step.ts";

type Fields = Record<string, unknown>;

export interface Reading {
	/** The index of the entry that has this id. */
	indexOf(id: unknown): number | undefined;
	/** Fingerprints take time, and are of use only where something can be folded. */
	needsLines: boolean;
}

const NAMES_OUR_TOOL = new RegExp(String.raw`\b(?:${OUR_TOOLS.join("|")})\b`);
const CHANGING_TOOLS = ["edit", "write"];

const REMOVED: StandingPiece = { tokens: 0, ours: 0 };

const textIn = (value: unknown, fallback = ""): string => (typeof value === "string" ? value : fallback);
const tokensIn = (value: unknown): number => textIn(value).length / CHARS_PER_TOKEN;
const listIn = (value: unknown): Fields[] => (Array.isArray(value) ? value.filter(isRecord) : []);
const modelIn = ({ provider, model, responseModel }: Fields): string =>
	`${textIn(provider, "unknown")}/${textIn(responseModel) || textIn(model, "unknown")}`;

function fileReadBy(tool: string, { path, offset, limit, command }: Fields): CallStep["reads"] {
	if (tool === "read" && typeof path === "string") return { path, isWhole: (offset ?? limit ?? null) === null };
	const printed = typeof command === "string" ? onlyFilePrintedBy(command) : undefined;
	return printed ? { path: printed.path, isWhole: printed.isWhole } : undefined;
}

function callOf(block: Fields, { needsLines }: Reading): CallStep {
	const [tool, args] = [textIn(block.name, "unknown"), fieldsOf(block.arguments)];
	return {
		id: textIn(block.id),
		tool,
		tokens: tokensIn(tool) + tokensIn(JSON.stringify(args)),
		reads: fileReadBy(tool, args),
		changes: CHANGING_TOOLS.includes(tool) && typeof args.path === "string" ? args.path : undefined,
		isCheck: needsLines && stepsOf(shellCommandIn(args) ?? "").some(isCheck),
		lines: needsLines ? fingerprintLines(stringsIn(args)) : undefined,
	};
}

function replyOf(message: Fields, time: number, reading: Reading): ReplyStep {
	const blocks = listIn(message.content);
	const thinking = blocks.filter(({ type }) => type === "thinking");
	return {
		type: "reply",
		model: modelIn(message),
		payment: paymentOf(message.usage),
		startedAt: typeof message.timestamp === "number" && message.timestamp > 0 ? message.timestamp : time,
		level: textIn(message.thinkingLevel) || undefined,
		hasFailed: message.stopReason === "error" || message.stopReason === "aborted",
		prose: contentTokens(message.content),
		thinking: thinking.length > 0 ? sum(thinking.map((block) => tokensIn(block.thinking))) : undefined,
		calls: blocks.filter(({ type }) => type === "toolCall").map((block) => callOf(block, reading)),
	};
}

const resultOf = (message: Fields, { needsLines }: Reading): ResultStep => ({
	type: "result",
	callId: textIn(message.toolCallId),
	tool: textIn(message.toolName, "unknown"),
	tokens: contentTokens(message.content),
	isError: message.isError === true,
	views: "piLean" in fieldsOf(message.details) ? viewsIn(message.details) : [],
	lines: needsLines ? fingerprintLines(listIn(message.content).map(({ text }) => textIn(text))) : undefined,
	payment: paymentOf(message.usage),
});

function sectionOf(text: string): StandingPiece {
	const ours = NAMES_OUR_TOOL.test(text) ? text.split("\n").filter((line) => NAMES_OUR_TOOL.test(line)) : [];
	return { tokens: tokensIn(text), ours: sum(ours.map((line) => estimateTokens(line))) };
}

function declarationOf({ name, description, parameters }: Fields): StandingPiece {
	const text = JSON.stringify({ name, description, parameters });
	return { tokens: tokensIn(text), ours: OUR_TOOLS.includes(textIn(name)) ? estimateTokens(text) : 0 };
}

function systemOf(message: Fields, time: number): SystemStep {
	const sections = new Map<string, StandingPiece>();
	for (const [name, text] of Object.entries(fieldsOf(message.sections))) sections.set(name, sectionOf(textIn(text)));
	// Unnamed text is added to the prompt, and replaces nothing.
	const unnamed = contentTokens(message.content);
	if (unnamed > 0) sections.set(`added at ${time}`, { tokens: unnamed, ours: 0 });
	const tools = new Map<string, StandingPiece>();
	for (const { name } of listIn(message.toolsRemoved)) tools.set(textIn(name), REMOVED);
	for (const tool of listIn(message.toolsAdded)) tools.set(textIn(tool.name), declarationOf(tool));
	return { type: "system", sections, tools };
}

function messageStep(message: Fields, time: number, reading: Reading): Step {
	if (message.role === "assistant") return replyOf(message, time, reading);
	if (message.role === "toolResult") return resultOf(message, reading);
	if (message.role === "system") return systemOf(message, time);
	if (message.excludeFromContext === true) return { type: "other" };
	return {
		type: "words",
		tokens: contentTokens(message.content) + tokensIn(message.command) + tokensIn(message.output),
	};
}

function foldStep(data: unknown, { indexOf }: Reading): Step {
	const fold = foldEntries.parse(data);
	if (!fold) return { type: "other" };
	// A retraction is nearly always of a conversation's first fold, and then it is the same as an unfold.
	if (fold.version === 2 && (fold.type === "unfold" || fold.type === "retract")) return { type: "unfold" };
	const isCold = fold.resent === 0;
	if (fold.version === 1)
		return { type: "fold", results: fold.results.flatMap(({ id }) => indexOf(id) ?? []), recordTokens: 0, isCold };
	if (fold.type === "calls") {
		const results = fold.calls.flatMap(({ result, reply }) => [result, reply].flatMap((id) => indexOf(id) ?? []));
		return { type: "fold", results, recordTokens: sum(fold.calls.map(({ text }) => tokensIn(text))), isCold };
	}
	const recordTokens = sum(fold.entries.map(({ text }) => tokensIn(text)));
	return { type: "fold", through: indexOf(fold.through.entryId), results: [], recordTokens, isCold };
}

function customStep({ customType, data }: Fields, reading: Reading): Step {
	if (customType === foldEntries.name) return foldStep(data, reading);
	if (RATING_ENTRIES.includes(customType)) return { type: "rating" };
	const refusal = customType === refusals.name && refusals.parse(data);
	if (refusal) return { type: "refusal", call: refusal.call };
	const window = customType === windows.name && windows.parse(data);
	return window ? { type: "window", window } : { type: "other" };
}

/** pi's first session format has no ids, and counts the file's lines from its header. */
const firstKept = ({ firstKeptEntryId, firstKeptEntryIndex }: Fields, { indexOf }: Reading): number | undefined =>
	typeof firstKeptEntryIndex === "number" ? firstKeptEntryIndex - 1 : indexOf(firstKeptEntryId);

export function readStep(entry: Fields, time: number, reading: Reading): Step {
	switch (entry.type) {
		case "message":
			return messageStep(fieldsOf(entry.message), time, reading);
		case "custom":
			return customStep(entry, reading);
		case "custom_message":
			return { type: "words", tokens: contentTokens(entry.content) };
		case "thinking_level_change":
			return { type: "level", level: textIn(entry.thinkingLevel) };
		case "model_change":
			return { type: "model" };
		case "usage":
			return { type: "usage", kind: textIn(entry.kind), model: modelIn(entry), payment: paymentOf(entry.usage) };
		case "branch_summary":
			return { type: "branch summary", tokens: tokensIn(entry.summary), payment: paymentOf(entry.usage) };
		case "compaction":
			return {
				type: "compaction",
				keptFrom: firstKept(entry, reading) ?? Number.POSITIVE_INFINITY,
				tokens: tokensIn(entry.summary),
				isRecord: isRecordCompaction(entry.details),
				payment: paymentOf(entry.usage),
			};
		default:
			return { type: "other" };
	}
}
