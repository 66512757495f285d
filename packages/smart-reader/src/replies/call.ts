// One running call of smart_read, and its answer. Both reading and finding answer calls.
import type { ExtensionToolContext } from "@earendil-works/pi-coding-agent";
import type { ViewDetails } from "@pi-lean/core/session";
import { formatCall } from "@pi-lean/core/text";
import type { Options } from "../request.ts";
import type { Services } from "../state/services.ts";

const MAX_NAMES = 100;

export interface ToolCallContext {
	services: Services;
	ctx: ExtensionToolContext;
	signal?: AbortSignal;
	/** Shows the text in the tool's row until the answer comes. */
	onProgress(text: string): void;
}

export interface Answer {
	text: string;
	details: ViewDetails & { impact?: { files: number }; summary?: string };
}

/** A call that a notice suggests to the model. It must run as printed. */
export const smartReadCall = (path: string, options: Options): string => formatCall("smart_read", { path, options });

export const outlineCall = (path: string): string => smartReadCall(path, { mode: "skeleton" });

/** The names in the `symbol` option. */
export function splitNames(symbol = ""): string[] {
	const names = [...new Set(symbol.split(",").flatMap((name) => name.trim() || []))];
	if (names.length > MAX_NAMES) throw new Error(`Ask for at most ${MAX_NAMES} symbols in one call.`);
	return names;
}
