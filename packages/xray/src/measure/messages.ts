// The conversation's share of the request: by tool or kind of message, then by call, then by the call's parts.
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { IMAGE_TOKENS, roughTokens } from "@pi-lean/core/cost";
import type { AgentMessage } from "@pi-lean/core/session";
import { plural, sum } from "@pi-lean/core/text";
import { apportion } from "./apportion.ts";
import { parent, type Row, tokensOf } from "./row.ts";
import { type Item, RECORD_GROUP, type SentPart, sentParts } from "./sent-parts.ts";

/** The overhead of a message's role and separators. */
const FRAME_TOKENS = 3;
/** How many samples of each kind of part are tokenised. */
const SAMPLES = 32;
/** If the provider's count is over the estimate by more than this factor, the excess is shown as "not attributed". */
const TOLERANCE = 1.3;

export type WeighedPart = SentPart & { tokens: number };

/** Thousands of parts are too many to tokenise, so each kind of part is sampled for its tokens per byte. */
export function weighParts(parts: SentPart[]): WeighedPart[] {
	const kinds = Map.groupBy(parts, ({ item, name }) => `${name} ${item.group}`);
	return [...kinds.values()].flatMap((ofKind) => {
		const sizes = ofKind.map(({ text }) => Buffer.byteLength(text));
		const tokensPerByte = roughTokens(ofKind.map(({ text }) => text).join("\n"), SAMPLES) / Math.max(1, sum(sizes));
		return ofKind.map((part, index) => {
			const frame = part.name === "reasoning" ? 0 : FRAME_TOKENS;
			return { ...part, tokens: (sizes[index] ?? 0) * tokensPerByte + frame + part.images * IMAGE_TOKENS };
		});
	});
}

export function estimateMessages(messages: AgentMessage[], model?: ExtensionContext["model"]): number {
	const request = messages.map((message) => ({ message }));
	return tokensOf(weighParts(sentParts(request, model)));
}

const partRow = ({ name, tokens, text }: WeighedPart): Row => ({ name, kind: "message", tokens, text });

function itemRow([{ name, noun, call }, parts]: [Item, WeighedPart[]]): Row {
	const [only] = parts;
	if (noun === "message" && parts.length === 1 && only?.name === "text") return { ...partRow(only), name };
	const number = call?.result && call.number;
	return parent({ name, kind: "message", call: number, note: number ? `#${number}` : undefined }, parts.map(partRow));
}

function groupRow([name, parts]: [string, WeighedPart[]]): Row {
	const items = [...Map.groupBy(parts, ({ item }) => item)].map(itemRow);
	if (name === RECORD_GROUP && items[0]) return { ...items[0], name };
	return parent({ name, kind: "message", note: plural(items.length, parts[0]?.item.noun ?? "message") }, items);
}

/** The row for all messages. Its children add up to exactly `tokens`. */
export function messagesRow(parts: WeighedPart[], tokens: number, scale: number, isEstimate: boolean): Row {
	const weights = parts.map((part) => part.tokens);
	const estimate = Math.round(scale * sum(weights));
	const explained = tokens > estimate * TOLERANCE ? estimate : tokens;
	const shares = apportion(explained, weights);
	const counted = parts.map((part, index) => ({ ...part, tokens: shares[index] ?? 0 }));
	const rows = [...Map.groupBy(counted, ({ item }) => item.group)].map(groupRow);
	const note = isEstimate
		? "what pi's estimate has over the rows"
		: "counted by the provider: hidden reasoning, images, framing";
	if (tokens > explained) rows.push({ name: "not attributed", kind: "message", note, tokens: tokens - explained });
	return parent({ name: "messages", kind: "message" }, rows);
}
