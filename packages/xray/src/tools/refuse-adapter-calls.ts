// pi-mcp-adapter also reaches a server's tools through its proxy and its scripts, where pi sees no call of the tool itself.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { fieldsOf } from "@pi-lean/core/text";

/** The adapter asks here before every call, by whichever route it came. */
const APPROVAL_CHANNEL = "pi-mcp-adapter:tool-approval-request";

export function refuseAdapterCalls(pi: ExtensionAPI, isOff: (name: string) => boolean): void {
	pi.events.on(APPROVAL_CHANNEL, (request) => {
		const { prefixedToolName: name, claim } = fieldsOf(request);
		if (typeof name === "string" && typeof claim === "function" && isOff(name)) claim(() => "deny");
	});
}
