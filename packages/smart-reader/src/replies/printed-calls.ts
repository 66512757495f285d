// The calls that notices print. Each must run as printed, so each depends on the tools that are active.
import { formatCall } from "@pi-lean/core/text";
import type { Request } from "../request.ts";

/** A file as the model named it, and the tools that the model has. */
export interface Target {
	path: string;
	tools: readonly string[];
}

export const smartReadCall = ({ path }: Target, options: Request["options"]): string =>
	formatCall("smart_read", { path, options });

export const linesCall = ({ path }: Target, first: number, last: number): string =>
	formatCall("read", { path, offset: first, limit: last - first + 1 });

/** A call that shows the file's text from its start. With an offset, passive mode leaves it alone. */
export function wholeTextCall({ path, tools }: Target): string | undefined {
	if (tools.includes("read")) return formatCall("read", { path, offset: 1 });
	return tools.includes("bulk_read") ? formatCall("bulk_read", { paths: [path], mode: "full" }) : undefined;
}
