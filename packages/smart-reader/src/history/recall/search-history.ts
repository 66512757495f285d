// Answers `smart_recall {query}`: searches all that can be recalled for a phrase, or else for its words.

import type { TextContent } from "@earendil-works/pi-ai";
import type { ExtensionContext } from "@earendil-works/pi-coding-agent";
import { conversationOf, RECALL_TOOL } from "@pi-lean/core/session";
import { cutText, formatCall, plural, startLineOfRead, stringsIn } from "@pi-lean/core/text";
import { checkPage } from "../../replies/paginate.ts";
import { describeArguments } from "../record/entries/describe-arguments.ts";
import { oneLine, quote } from "../record/entries/quote.ts";
import { allRecallable, type Recallable } from "./recallable.ts";

const ITEMS_PER_PAGE = 12;
const LINES_PER_ITEM = 3;
const CHARS_BEFORE = 80;
const LINE_CHARS = 240;
const LABEL_CHARS = 100;

interface Hit {
	item: Recallable;
	lines: string[];
}

/** The lines that hold all the words, in any case, each cut to the part around the first word. */
function linesWith(words: string[], text: string, where: (line: number) => string): string[] {
	const [first = ""] = words;
	if (!text.toLowerCase().includes(first)) return [];
	return text.split("\n").flatMap((line, index) => {
		const lower = line.toLowerCase();
		if (!words.every((word) => lower.includes(word))) return [];
		const from = Math.max(0, lower.indexOf(first) - CHARS_BEFORE);
		return `  ${where(index + 1)}: ${quote((from > 0 ? "…" : "") + cutText(line.slice(from).trim(), LINE_CHARS).toWellFormed())}`;
	});
}

function hitsFor(words: string[], items: Recallable[]): Hit[] {
	return items.flatMap((item) => {
		const { call, args } = item.shown ?? {};
		const firstLine = call?.tool === "read" ? startLineOfRead(args ?? {}) : 1;
		const lines = [
			...linesWith(words, item.text, (line) => `line ${firstLine + line - 1}`),
			...stringsIn(args).flatMap((text) => linesWith(words, text, () => "arguments")),
		];
		return lines.length > 0 ? { item, lines } : [];
	});
}

function describeHit({ item: { id, label, shown }, lines }: Hit): string[] {
	const what = oneLine(shown ? `${label} ${describeArguments(shown)}` : label, LABEL_CHARS);
	const more = lines.length > LINES_PER_ITEM ? [`  and ${plural(lines.length - LINES_PER_ITEM, "more line")}`] : [];
	return [`#${id} ${what} · all of it: ${formatCall(RECALL_TOOL, { id })}`, ...lines.slice(0, LINES_PER_ITEM), ...more];
}

export function searchHistory(query: string, page: number, ctx: ExtensionContext): TextContent[] {
	const items = allRecallable(conversationOf(ctx.sessionManager)).filter(
		({ shown }) => shown?.call.tool !== RECALL_TOOL,
	);
	const phrase = query.toLowerCase();
	const words = phrase.split(/\s+/);
	const exact = hitsFor([phrase], items);
	const hits = exact.length > 0 || words.length === 1 ? exact : hitsFor(words, items);
	const pages = Math.max(1, Math.ceil(hits.length / ITEMS_PER_PAGE));
	checkPage(page, pages);
	const found =
		hits.length > 0
			? `${plural(hits.length, "place")}, latest first`
			: "nowhere. It is matched as plain text, within one line";
	const lines = [
		`[${quote(query)} ${hits === exact ? "" : "(its words in any order) "}is ${hits.length > 0 ? "in " : ""}${found}]`,
		...hits.slice((page - 1) * ITEMS_PER_PAGE, page * ITEMS_PER_PAGE).flatMap(describeHit),
		...(page < pages
			? [`[page ${page} of ${pages} · next: ${formatCall(RECALL_TOOL, { query, page: page + 1 })}]`]
			: []),
	];
	return [{ type: "text", text: lines.join("\n") }];
}
