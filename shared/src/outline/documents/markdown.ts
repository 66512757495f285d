import MarkdownIt, { type Token } from "markdown-it";
import { lineStarts } from "../model/source.ts";
import type { ReadSections, Section } from "./format.ts";

/** The parser would take front matter for a heading underlined with dashes. In YAML it can also end in three dots. */
const FRONT_MATTER = /^(---|\+\+\+)[ \t]*\r?\n(?:[^\n]*\n)*?(?:\1|\.\.\.)[ \t]*(?=\r?\n|$)/;
/** Front matter has at least one key. Without one, the lines are text between two horizontal rules. */
const KEY = /^(?:[^\s#:=]+|"[^"\n]*")[ \t]*(?::(?:\s|$)|=)/m;

interface Heading {
	level: number;
	title: string;
	/** Counted from 0. */
	line: number;
}

/** Empties `tokens`, and gives the headings among them that are not inside a list or a quote. */
function takeHeadings(tokens: Token[]): Heading[] {
	return tokens.splice(0).flatMap(({ type, level: nesting, map, tag }, index, taken) => {
		if (type !== "heading_open" || nesting > 0 || !map) return [];
		return { level: Number(tag.slice(1)), title: (taken[index + 1]?.content ?? "").replace(/\s+/g, " "), line: map[0] };
	});
}

function headingsIn(markdown: string): Heading[] {
	const parser = new MarkdownIt({ html: true });
	parser.core.ruler.enableOnly(["normalize", "block"]);
	const headings: Heading[] = [];
	// This rule matches nothing. It runs before each block to discard the tokens so far, which could reach a gigabyte.
	parser.block.ruler.before("table", "take-headings", ({ tokens }) => {
		headings.push(...takeHeadings(tokens));
		return false;
	});
	const rest = parser.parse(markdown, {});
	return [...headings, ...takeHeadings(rest)];
}

/** The anchor that GitHub gives a heading. */
const anchorOf = (title: string): string =>
	title
		.toLowerCase()
		.replace(/[^\p{L}\p{N}\s_-]/gu, "")
		.replace(/\s/g, "-");

export const readSections: ReadSections = (text) => {
	const candidate = FRONT_MATTER.exec(text)?.[0] ?? "";
	const frontMatter = KEY.test(candidate) ? candidate : "";
	// Line numbers must match `read`'s. So front matter leaves its line breaks, and a lone CR must not count as one.
	const body = frontMatter.replace(/[^\n]/g, "") + text.slice(frontMatter.length).replace(/\r(?!\n)/g, " ");
	const starts = lineStarts(text);
	const sections: Section[] = [];
	const open: { level: number; section: Section }[] = [];
	for (const { level, title, line } of headingsIn(body)) {
		const from = starts[line] ?? 0;
		for (let last = open.at(-1); last && last.level >= level; last = open.at(-1)) {
			last.section.to = from;
			open.pop();
		}
		const label = `${"#".repeat(level)} ${title}`.trim();
		const section = { names: title ? [title] : [], alias: anchorOf(title), label, from, to: text.length, members: [] };
		(open.at(-1)?.section.members ?? sections).push(section);
		open.push({ level, section });
	}
	const [first] = sections;
	if (!first || !text.slice(0, first.from).trim()) return sections;
	const label = text.slice(frontMatter.length, first.from).trim() ? "before the first heading" : "front matter";
	return [{ names: [], label, from: 0, to: first.from }, ...sections];
};
