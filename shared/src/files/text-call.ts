import { formatCall } from "../text/index.ts";

/** The call that shows a file's text from a line on, if `read` is among the `tools`. With an offset it is never outlined. */
export const textCall = (path: string, tools: readonly string[], fromLine = 1): string | undefined =>
	tools.includes("read") ? formatCall("read", { path, offset: fromLine }) : undefined;
