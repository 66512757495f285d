// How a call looks in the TUI: a compact list of its files, which expands to what the model was sent.
import type { ToolRenderers } from "@earendil-works/pi-coding-agent";
import { Text } from "@earendil-works/pi-tui";
import { cutText, fieldsOf, plural, printable } from "@pi-lean/core/text";
import { outputLines } from "@pi-lean/core/ui";
import { bulkReadDetailsIn } from "./details.ts";

const MAX_LISTED = 8;
const MAX_TEXT_CHARS = 100;

const short = (text: string): string => cutText(printable(text), MAX_TEXT_CHARS);

export const renderCall: NonNullable<ToolRenderers["renderCall"]> = (args, theme) => {
	// The arguments are still streaming in, and unchecked.
	const { paths = [], mode } = fieldsOf(args);
	const all: unknown[] = [paths].flat();
	const parts = [
		theme.fg("toolTitle", theme.bold("bulk_read")),
		theme.fg("accent", all.length === 1 ? short(String(all[0])) : plural(all.length, "path")),
		...(mode ? [theme.fg("warning", short(String(mode)))] : []),
	];
	return new Text(parts.join(" "), 0, 0);
};

export const renderResult: NonNullable<ToolRenderers["renderResult"]> = (result, { expanded }, theme, context) => {
	const details = bulkReadDetailsIn(result.details);
	if (!details || expanded) return new Text(outputLines(result.content, theme, context.isError).join("\n"), 0, 0);
	const { shown, notShown } = details;
	const files = shown.slice(0, MAX_LISTED).map(({ path, how, failed }) => {
		const outcome = theme.fg(failed ? "error" : "muted", `· ${short(how)}`);
		return `${theme.fg("toolOutput", short(path))} ${outcome}`;
	});
	const unlisted = shown.slice(MAX_LISTED);
	const failures = unlisted.filter(({ failed }) => failed).length;
	const more = unlisted.length > 0 ? `${unlisted.length} more${failures > 0 ? ` (${failures} failed)` : ""} · ` : "";
	const overBudget = notShown > 0 ? `${plural(notShown, "file")} over the budget · ` : "";
	const last = theme.fg("muted", more + overBudget) + context.keyHint("app.tools.expand", "to expand");
	return new Text([...files, last].join("\n"), 0, 0);
};
