// The calls that notices suggest to the model. Each must run as printed, so it may only name an active tool.
import { textCall } from "@pi-lean/core/files";
import { formatCall } from "@pi-lean/core/text";
import type { Options } from "../request.ts";

/** A file as the model named it, and the tools that the model has. */
export interface Target {
	path: string;
	tools: readonly string[];
}

export const smartReadCall = ({ path }: Target, options: Options): string =>
	formatCall("smart_read", { path, options });

export const linesCall = ({ path }: Target, first: number, last: number): string =>
	formatCall("read", { path, offset: first, limit: last - first + 1 });

export const wholeTextCall = ({ path, tools }: Target): string | undefined => textCall(path, tools);
