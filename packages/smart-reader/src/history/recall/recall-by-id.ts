// smart_recall {id}. An id is a call's number (`7`), a range of calls (`3-9`) or a message's position (`m12`).

import type { ImageContent, TextContent } from "@earendil-works/pi-ai";
import type { ExtensionAPI, ExtensionContext } from "@earendil-works/pi-coding-agent";
import { type Conversation, conversationOf } from "@pi-lean/core/session";
import { cutText, printable } from "@pi-lean/core/text";
import { checkPage, paginate } from "../../replies/paginate.ts";
import { roomBeside, rowsOf } from "../../replies/reply.ts";
import { fingerprintOf } from "../calls/shown-calls.ts";
import { listed, quote } from "../record/entries/quote.ts";
import { entriesOfRange } from "../record/entries-of-range.ts";
import { changesSince } from "./changed-since.ts";
import { type Recallable, recallableCall, recallableMessage } from "./recallable.ts";
import { formatRecall } from "./route.ts";

const MAX_ID_CHARS = 40;
const LISTED_CHANGES = 10;
/** Stand-ins for a page's heading and notice. Every page reserves the same room, so that page breaks never move. */
const FRAME = ["x".repeat(2000), ""];

function find(conversation: Conversation, id: string): Recallable {
	const [, isMessage, number] = /^(m?)(\d+)$/.exec(id) ?? [];
	const call = isMessage ? undefined : conversation.calls[Number(number) - 1];
	const found = isMessage
		? recallableMessage(conversation, Number(number))
		: call && recallableCall(conversation, call);
	if (found) return found;
	if (call) throw new Error(`Another extension has removed or changed call #${id}, so it is not shown.`);
	const ids = `The ids of calls run from 1 to ${conversation.calls.length}, and a query finds one.`;
	throw new Error(`There is nothing with the id ${quote(cutText(id, MAX_ID_CHARS))}. ${ids}`);
}

function bodyOf({ text, images, shown }: Recallable): string {
	if (!shown) return text;
	const { result } = shown.call;
	const isEmpty = !text && images.length === 0;
	const title = result ? `${result.message.isError ? "error" : "result"}${isEmpty ? ": empty" : ""}` : "no result";
	return `[arguments]\n${JSON.stringify(shown.args)}\n[${title}]\n${text}`;
}

/** The entries of a range of calls. The first page has exactly the text that the record shows for the same range. */
function recallRange(
	conversation: Conversation,
	id: string,
	[first, last]: [number, number],
	page: number,
): TextContent[] {
	const lastAnswered = conversation.calls.findLast(({ result }) => result)?.number ?? 0;
	if (first < 1 || first > last || first > lastAnswered)
		throw new Error(`There are no calls ${cutText(id, MAX_ID_CHARS)}. Their ids run from 1 to ${lastAnswered}.`);
	const lines = pageOfText(conversation, id, entriesOfRange(conversation, first, Math.min(last, lastAnswered)), page);
	return [{ type: "text", text: lines.join("\n") }];
}

/** The lines of one page of a recalled text, followed by the call for the next page. */
function pageOfText(conversation: Conversation, id: string, text: string, page: number): string[] {
	const pages = paginate(rowsOf(text.split("\n")), roomBeside(FRAME));
	checkPage(page, pages.length);
	const rows = pages[page - 1] ?? [];
	const next = page < pages.length ? ` · next: ${formatRecall(conversation, id, page + 1)}` : "";
	const notice = pages.length > 1 ? [`[page ${page} of ${pages.length}${next}]`] : [];
	return [...rows.map((row) => row.text), ...notice];
}

export async function recallById(
	id: string,
	page: number,
	pi: ExtensionAPI,
	ctx: ExtensionContext,
): Promise<(TextContent | ImageContent)[]> {
	const conversation = conversationOf(ctx.sessionManager);
	const range = /^(\d+)-(\d+)$/.exec(id);
	if (range) return recallRange(conversation, id, [Number(range[1]), Number(range[2])], page);
	const item = find(conversation, id);
	const body = pageOfText(conversation, id, bodyOf(item), page);
	const changes = item.shown ? await changesSince(conversation, item.shown, pi, ctx.cwd) : [];
	const isAltered = item.shown && fingerprintOf(item.shown) !== undefined;
	const about = [
		`#${id} ${printable(item.label)}`,
		isAltered ? "as another extension left it" : "as it was then",
		listed(changes, LISTED_CHANGES, " · "),
	];
	const lines = [`[${cutText(about.filter(Boolean).join(" · "), 600)}]`, ...body];
	return [{ type: "text", text: lines.join("\n") }, ...(page === 1 ? item.images : [])];
}
