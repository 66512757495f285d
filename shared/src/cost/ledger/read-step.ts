// From a session entry to its `LedgerStep`. pi's fields are checked by hand, since a schema is too slow for a gigabyte.
import { isCheck, onlyFilePrintedBy, shellCommandIn, stepsOf } from "../../commands/index.ts";
import {
	carriedRangeIn,
	detailsOfResult,
	FOLDING,
	foldChangeIn,
	foldEntries,
	isOwnCompaction,
	isTaggedAsDeferred,
	LEVEL_CHOICE_ENTRIES,
	missRecords,
	ORDER_GUIDELINE,
	PACKAGE_BY_TOOL,
	refusals,
	windowEntries,
} from "../../session/index.ts";
import { fieldsOf, hashText, isEditOrWrite, recordsIn, stringsIn, sum } from "../../text/index.ts";
import { paymentOf } from "../payment.ts";
import { estimateTokens } from "../rough-tokens.ts";
import { CHARS_PER_TOKEN, contentTokens } from "../tokens.ts";
import { NO_ENTRY } from "./entry-tree.ts";
import { fingerprintLines } from "./fingerprint-lines.ts";
import type { CallStep, LedgerStep, PromptPiece, ReplyStep, ResultStep } from "./step.ts";

type Fields = Record<string, unknown>;

/** What the earlier entries have established. */
interface Earlier {
	indexById: ReadonlyMap<unknown, number>;
	/** The session can fold. Until then, fingerprints of lines are not worth their time. */
	needsLines: boolean;
}

const LEAN_TOOL_NAME = new RegExp(String.raw`\b(?:${[...PACKAGE_BY_TOOL.keys()].join("|")})\b`);
/** Such as `sleep 5 && `, which differs from one poll to the next. */
const SLEEP = /\bsleep [\d.]+[sm]? ?(?:&&|;)?\s*/g;

const textIn = (value: unknown, fallback = ""): string => (typeof value === "string" ? value : fallback);
const tokensIn = (value: unknown): number => textIn(value).length / CHARS_PER_TOKEN;
const modelIn = ({ provider, model, responseModel }: Fields): string =>
	`${textIn(provider, "unknown")}/${textIn(responseModel) || textIn(model, "unknown")}`;

function fileReadBy(tool: string, { path, offset, limit, command }: Fields): CallStep["reads"] {
	if (tool === "read" && typeof path === "string") return { path, isWhole: (offset ?? limit ?? null) === null };
	return typeof command === "string" ? onlyFilePrintedBy(command) : undefined;
}

function commandHashOf(args: Fields): string | undefined {
	// Codex's tools wait for a running process by writing nothing to it.
	if (args.chars === "") return hashText(`wait for ${args.session_id}`);
	const command = shellCommandIn(args);
	return command === undefined ? undefined : hashText(command.replace(SLEEP, ""));
}

function callStep(block: Fields, { needsLines }: Earlier): CallStep {
	const tool = textIn(block.name, "unknown");
	const args = fieldsOf(block.arguments);
	return {
		id: textIn(block.id),
		tool,
		tokens: tokensIn(tool) + tokensIn(JSON.stringify(args)),
		reads: fileReadBy(tool, args),
		changes: isEditOrWrite(tool) && typeof args.path === "string" ? args.path : undefined,
		commandHash: commandHashOf(args),
		isCheck: needsLines && stepsOf(shellCommandIn(args) ?? "").some(isCheck),
		lines: needsLines ? fingerprintLines(stringsIn(args)) : undefined,
	};
}

function replyStep(message: Fields, time: number, earlier: Earlier): ReplyStep {
	const blocks = recordsIn(message.content);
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
		calls: blocks.filter(({ type }) => type === "toolCall").map((block) => callStep(block, earlier)),
	};
}

function resultStep(message: Fields, { needsLines }: Earlier): ResultStep {
	const tool = textIn(message.toolName, "unknown");
	return {
		type: "result",
		callId: textIn(message.toolCallId),
		tool,
		tokens: contentTokens(message.content),
		isError: message.isError === true,
		lines: needsLines ? fingerprintLines(recordsIn(message.content).map(({ text }) => textIn(text))) : undefined,
		payment: paymentOf(message.usage),
		...detailsOfResult({ toolName: tool, details: message.details }),
	};
}

function systemStep(message: Fields): LedgerStep {
	const sections = new Map<string, PromptPiece>();
	for (const [name, value] of Object.entries(fieldsOf(message.sections))) {
		const leanLines = textIn(value)
			.split("\n")
			.filter((line) => LEAN_TOOL_NAME.test(line) || line.includes(ORDER_GUIDELINE));
		const bulkReadLines = leanLines.filter((line) => line.includes("bulk_read") || line.includes(ORDER_GUIDELINE));
		sections.set(name, {
			tokens: tokensIn(value),
			leanTokens: sum(leanLines.map((line) => estimateTokens(line))),
			bulkReadTokens: sum(bulkReadLines.map((line) => estimateTokens(line))),
			promisesOrder: bulkReadLines.some((line) => line.includes(ORDER_GUIDELINE)),
		});
	}
	const tools = new Map<string, PromptPiece>();
	for (const { name } of recordsIn(message.toolsRemoved)) tools.set(textIn(name), { tokens: 0, leanTokens: 0 });
	for (const { name, description, parameters } of recordsIn(message.toolsAdded)) {
		// A deferred tool is recorded, but not sent.
		const declaration = isTaggedAsDeferred(description) ? "" : JSON.stringify({ name, description, parameters });
		const leanTokens = PACKAGE_BY_TOOL.has(textIn(name)) ? estimateTokens(declaration) : 0;
		const bulkReadTokens = name === "bulk_read" ? leanTokens : 0;
		tools.set(textIn(name), { tokens: tokensIn(declaration), leanTokens, bulkReadTokens });
	}
	return { type: "system", sections, tools, unnamedTokens: contentTokens(message.content) };
}

function messageStep(message: Fields, time: number, earlier: Earlier): LedgerStep {
	const { role, content, command, output } = message;
	if (role === "assistant") return replyStep(message, time, earlier);
	if (role === "toolResult") return resultStep(message, earlier);
	if (role === "system") return systemStep(message);
	if (message.excludeFromContext === true) return { type: "other" };
	return { type: "words", tokens: contentTokens(content) + tokensIn(command) + tokensIn(output) };
}

function customStep({ customType, data }: Fields, { indexById }: Earlier): LedgerStep {
	if (LEVEL_CHOICE_ENTRIES.includes(customType)) return { type: "rating" };
	const refusal = customType === refusals.name && refusals.parse(data);
	if (refusal) return { type: "refusal", call: refusal.call, source: refusal.source ?? FOLDING };
	const window = customType === windowEntries.name && windowEntries.parse(data);
	if (window) return { type: "window", window };
	const record = customType === missRecords.name && missRecords.parse(data);
	if (record) return { type: "miss record", record };
	const change = customType === foldEntries.name ? foldChangeIn(data) : undefined;
	if (change?.type !== "fold") return change ?? { type: "other" };
	return {
		type: "fold",
		through: indexById.get(change.throughId) ?? NO_ENTRY,
		entries: change.entryIds.flatMap((id) => indexById.get(id) ?? []),
		recordTokens: change.recordChars / CHARS_PER_TOKEN,
		isCold: change.isCold,
	};
}

function compactionStep(entry: Fields, { indexById }: Earlier): LedgerStep {
	// pi's first session format has no ids, and counts the file's lines from its header.
	const line = entry.firstKeptEntryIndex;
	const firstKept = typeof line === "number" ? line - 1 : indexById.get(entry.firstKeptEntryId);
	return {
		type: "compaction",
		keptFrom: firstKept ?? Number.POSITIVE_INFINITY,
		tokens: tokensIn(entry.summary),
		isFoldRecord: isOwnCompaction(entry.details),
		carriesEntries: carriedRangeIn(entry.details) !== undefined,
		payment: paymentOf(entry.usage),
	};
}

export function readStep(entry: Fields, time: number, earlier: Earlier): LedgerStep {
	switch (entry.type) {
		case "message":
			return messageStep(fieldsOf(entry.message), time, earlier);
		case "custom":
			return customStep(entry, earlier);
		case "custom_message":
			return { type: "words", tokens: contentTokens(entry.content) };
		case "thinking_level_change":
			return { type: "level", level: textIn(entry.thinkingLevel) };
		case "model_change":
			return { type: "model" };
		case "usage": {
			const paid = { model: modelIn(entry), payment: paymentOf(entry.usage) };
			const kind = textIn(entry.kind);
			return kind === "cache_warm" ? { type: "warming", ...paid } : { type: "usage", kind, ...paid };
		}
		case "branch_summary":
			return { type: "branch summary", tokens: tokensIn(entry.summary), payment: paymentOf(entry.usage) };
		case "compaction":
			return compactionStep(entry, earlier);
		default:
			return { type: "other" };
	}
}
