// With `codemode.mode: "only"`, pi sends no declaration of a tool that scripts call. It writes the tool's full text into
// the prompt instead, whether or not the declaration is hidden. Deferring such a tool would only add to each request.
import type { ExtensionAPI, ToolInfo } from "@earendil-works/pi-coding-agent";

export const CODEMODE_REASON = `with codemode.mode "only", pi keeps a tool's full text in the prompt`;

/** Returns a test for the tools that codemode writes into the prompt. */
export function listedByCodemode(pi: ExtensionAPI, active = pi.getActiveTools()): (tool: ToolInfo) => boolean {
	const isCodemodeOnly = active.includes("codemode") && pi.getSettings().codemode?.mode === "only";
	return ({ exposure }) => isCodemodeOnly && exposure === "direct";
}
