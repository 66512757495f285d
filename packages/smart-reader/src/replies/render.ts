// How results look in the TUI: one line with the saving, which expands to what the model was sent.
import type { ToolRenderers } from "@earendil-works/pi-coding-agent";
import { Text } from "@earendil-works/pi-tui";
import { type FileView, viewsIn } from "@pi-lean/core/session";
import { cutText, fieldsOf, formatCount, plural, printable } from "@pi-lean/core/text";
import { outputLines } from "@pi-lean/core/ui";

const MAX_SYMBOL_CHARS = 80;

function describeSaving(before: number, after: number): string {
	if (after >= before) return `~${formatCount(after)} tokens`;
	return `~${formatCount(before)} → ${formatCount(after)} tokens (${Math.floor(100 * (1 - after / before))}% saved)`;
}

function summaryOf({ shown, lines, ranges, tokensBefore, tokensAfter }: FileView): string {
	const shownLines = ranges.reduce((sum, [first, last]) => sum + last - first + 1, 0);
	const what = `${shown === "outline" ? "outline" : formatCount(shownLines)} of ${formatCount(lines)} lines`;
	return `${what} · ${describeSaving(tokensBefore, tokensAfter)}`;
}

function summaryOfSearch(details: unknown): string | undefined {
	const { impact, summary } = fieldsOf(details);
	const { files } = fieldsOf(impact);
	if (typeof files === "number") return `${plural(files, "file")} affected`;
	return typeof summary === "string" ? printable(summary) : undefined;
}

export const renderCall: NonNullable<ToolRenderers["renderCall"]> = (args, theme) => {
	// The arguments may still be streaming in, and have not been validated.
	const { path = "", options, ...flat } = fieldsOf(args);
	const { symbol, query } = { ...flat, ...fieldsOf(options) };
	const sought = cutText(printable(String(symbol ?? query ?? "")), MAX_SYMBOL_CHARS);
	const title = `${theme.fg("toolTitle", theme.bold("smart_read"))} ${theme.fg("accent", printable(String(path)))}`;
	return new Text(sought ? `${title} ${theme.fg("warning", sought)}` : title, 0, 0);
};

export const renderResult: NonNullable<ToolRenderers["renderResult"]> = (result, { expanded }, theme, context) => {
	const [view] = viewsIn(result.details);
	const output = () => outputLines(result.content, theme, context.isError);
	const about = summaryOfSearch(result.details) ?? (view && summaryOf(view));
	if (!about || context.isError) return new Text(output().join("\n"), 0, 0);
	const summary = theme.fg("muted", about);
	const lines = expanded ? [summary, ...output()] : [`${summary} ${context.keyHint("app.tools.expand", "to expand")}`];
	return new Text(lines.join("\n"), 0, 0);
};

/** `read`'s own renderers, except for the results that passive mode replaced. */
export function withOutlineRenderer(read: ToolRenderers | undefined): ToolRenderers | undefined {
	const original = read?.renderResult;
	if (!original) return read;
	return {
		...read,
		renderResult: (result, ...rest) => (viewsIn(result.details).length > 0 ? renderResult : original)(result, ...rest),
	};
}
