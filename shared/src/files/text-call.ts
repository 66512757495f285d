import { formatCall } from "../text/index.ts";

/** A call that shows a file's text from a line on, with one of the active `tools`. A read with an offset is never outlined. */
export function textCall(path: string, tools: readonly string[], fromLine = 1): string | undefined {
	if (tools.includes("read")) return formatCall("read", { path, offset: fromLine });
	const paths = [fromLine > 1 ? `${path}:${fromLine}-` : path];
	return tools.includes("bulk_read") ? formatCall("bulk_read", { paths, mode: "full" }) : undefined;
}
