import type { Theme } from "@earendil-works/pi-coding-agent";
import { textOf } from "../text/index.ts";
import { terminalText } from "./terminal-text.ts";

/** What the model was sent, as lines for the TUI. */
export const outputLines = (content: Parameters<typeof textOf>[0], theme: Theme, isError: boolean): string[] =>
	terminalText(textOf(content))
		.split("\n")
		.map((line) => theme.fg(isError ? "error" : "toolOutput", line));
