// pi-mcp-adapter can call a server's tool through its proxy tool or a script. pi then fires no `tool_call` for that tool.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { fieldsOf } from "@pi-lean/core/text";

/** The adapter asks for approval on this channel before every call of a server's tool. */
const APPROVAL_CHANNEL = "pi-mcp-adapter:tool-approval-request";

export function refuseAdapterCalls(pi: ExtensionAPI, isOff: (name: string) => boolean): void {
	pi.events.on(APPROVAL_CHANNEL, (request) => {
		const { prefixedToolName: name, claim } = fieldsOf(request);
		if (typeof name === "string" && typeof claim === "function" && isOff(name)) claim(() => "deny");
	});
}
