// Reads the data for `/xray trim` from pi's session files: for each conversation of the last month, what it cost to
// have one more token in every request, and when each tool and skill was first needed.
import { stat } from "node:fs/promises";
import { basename, dirname } from "node:path";
import { getAgentDir } from "@earendil-works/pi-coding-agent";
import { type Prices, paymentOf, pricesIn, sentOf, standingTokenPrice } from "@pi-lean/core/cost";
import { readJsonLines } from "@pi-lean/core/disk";
import { findSessionFiles, readHeader, usageLogIn } from "@pi-lean/core/recordings";
import {
	DAY_MS,
	fieldsOf,
	getOrInsert,
	isEditOrWrite,
	messageOf,
	recordsIn,
	stringsIn,
	timeIn,
} from "@pi-lean/core/text";

export const HISTORY_DAYS = 30;

const SKILL_NAME = /^ {4}<name>(.*)<\/name>$/gm;
/** Finds a skill's file in a path or a command. Arguments over the limit are file contents, and are not searched. */
const MARKDOWN_FILE = /[^\s"']+\.md\b/g;
const MAX_SEARCHED_CHARS = 1000;

/** The request whose reply first needed a tool or skill. */
interface FirstNeed {
	tokens: number;
	prices: Prices;
	/** The conversation's `costPerStandingToken` up to and including that request. */
	costPerStandingTokenSoFar: number;
}

/** Costs are in dollars if `isPriced`, and otherwise in input tokens' worth. */
export interface RecordedConversation {
	isPriced: boolean;
	firstRequestAt: number;
	/** The total cost of having one token in every request of the conversation. */
	costPerStandingToken: number;
	/** The tools and skills that the model was offered, by their keys. Empty for a session that does not record them. */
	offered: Set<string>;
	firstNeeds: Map<string, FirstNeed>;
}

export const toolKey = (name: string): string => `tool ${name}`;
export const skillKey = (name: string): string => `skill ${name}`;

/** `~/skills/pdf/SKILL.md` gives `file pdf/SKILL.md`, so that `~`, links and relative paths do not matter. */
export function fileKey(path: string): string {
	const portable = path.replaceAll("\\", "/");
	return `file ${basename(dirname(portable))}/${basename(portable)}`;
}

function needsOf({ type, name, arguments: args }: Record<string, unknown>): string[] {
	if (type !== "toolCall") return [];
	const texts = isEditOrWrite(name) ? [] : stringsIn(args);
	const searched = texts.filter((text) => text.length <= MAX_SEARCHED_CHARS && text.includes(".md"));
	const files = searched.flatMap((text) => text.match(MARKDOWN_FILE) ?? []);
	return [toolKey(String(name)), ...files.map(fileKey)];
}

function offersIn({ toolsAdded, sections }: Record<string, unknown>): string[] {
	const skills = [...String(fieldsOf(sections).skills).matchAll(SKILL_NAME)];
	return [
		...recordsIn(toolsAdded).map(({ name }) => toolKey(String(name))),
		...skills.map(([, name = ""]) => skillKey(name)),
	];
}

/**
 * A file gives two conversations if only some of its replies have prices, since their costs cannot be added up. A fork
 * or a clone repeats its parent's replies, so `seenReplies` holds those of the files that were read before.
 */
async function readConversations(file: string, since: number, seenReplies: Set<string>, signal?: AbortSignal) {
	const offered = new Set<string>();
	const byIsPriced = new Map<boolean, RecordedConversation>();
	let prices: Prices | undefined;
	let previousModel: unknown;
	await readJsonLines(file, 0, (line) => {
		signal?.throwIfAborted();
		const entry = fieldsOf(line);
		const message = fieldsOf(entry.message);
		if (message.role === "system") for (const key of offersIn(message)) offered.add(key);
		const payment = message.role === "assistant" ? paymentOf(message.usage) : undefined;
		const time = timeIn(entry.timestamp) ?? 0;
		const identity = `${entry.id} ${time}`;
		if (!payment || time < since || seenReplies.has(identity)) return;
		seenReplies.add(identity);

		prices = pricesIn(payment, message.model === previousModel ? prices : undefined);
		previousModel = message.model;
		const { isPriced } = payment;
		const conversation = getOrInsert(byIsPriced, isPriced, () => ({
			isPriced,
			firstRequestAt: time,
			costPerStandingToken: 0,
			offered,
			firstNeeds: new Map(),
		}));
		conversation.costPerStandingToken += standingTokenPrice(payment, prices);
		const need = {
			tokens: sentOf(payment.tokens),
			prices,
			costPerStandingTokenSoFar: conversation.costPerStandingToken,
		};
		for (const key of recordsIn(message.content).flatMap(needsOf))
			if (!conversation.firstNeeds.has(key)) conversation.firstNeeds.set(key, need);
	});
	return [...byIsPriced.values()];
}

/** `problems` are the files and folders that could not be read, each with the cause. */
export async function readHistory(folders: string[], signal?: AbortSignal) {
	const since = Date.now() - HISTORY_DAYS * DAY_MS;
	const { files, failures: problems } = await findSessionFiles(folders, usageLogIn(getAgentDir()));
	const seenReplies = new Set<string>();
	const conversations: RecordedConversation[] = [];
	for (const file of files) {
		try {
			if ((await stat(file)).mtimeMs >= since && readHeader(file))
				conversations.push(...(await readConversations(file, since, seenReplies, signal)));
		} catch (error) {
			signal?.throwIfAborted();
			problems.push(`${file}: ${messageOf(error)}`);
		}
	}
	return { conversations, problems };
}
