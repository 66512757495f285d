// How a recall looks in the TUI: its first line, which expands to what the model was sent.
import type { ToolRenderers } from "@earendil-works/pi-coding-agent";
import { Text } from "@earendil-works/pi-tui";
import { RECALL_TOOL } from "@pi-lean/core/session";
import { cutText, fieldsOf, printable, textOf } from "@pi-lean/core/text";
import { outputLines } from "@pi-lean/core/ui";

const MAX_CHARS = 160;

export const renderCall: NonNullable<ToolRenderers["renderCall"]> = (args, theme) => {
	// The arguments are still streaming in, and unchecked.
	const { id, query = "" } = fieldsOf(args);
	const asked = cutText(printable(id ? `#${id}` : String(query)), MAX_CHARS);
	return new Text(`${theme.fg("toolTitle", theme.bold(RECALL_TOOL))} ${theme.fg("accent", asked)}`, 0, 0);
};

export const renderResult: NonNullable<ToolRenderers["renderResult"]> = ({ content }, { expanded }, theme, context) => {
	if (expanded || context.isError) return new Text(outputLines(content, theme, context.isError).join("\n"), 0, 0);
	const header = cutText(printable(textOf(content).split("\n", 1)[0] ?? ""), MAX_CHARS);
	return new Text(`${theme.fg("muted", header)} ${context.keyHint("app.tools.expand", "to expand")}`, 0, 0);
};
