// The tools of the on-demand series: a team's services, with fixed answers. Its tasks need seven of the twenty.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";
import { RELAY } from "../runs.ts";
import { SERVICES } from "./service-list.ts";

/** What pi's catalogue says of the model that the relay stands for. Without it, each wrapped call would end a player's part. */
const TAKES_TOOLS_IN_PLACE = { supportsMidConvoSystemMessages: true, supportsMidConvoToolChanges: true };

export default function services(pi: ExtensionAPI): void {
	pi.on("session_start", (_event, { model }) => {
		if (model?.provider === RELAY) Object.assign(model.compat ?? {}, TAKES_TOOLS_IN_PLACE);
	});
	for (const [name, { description, fields, answer = "Nothing was found." }] of Object.entries(SERVICES)) {
		const properties = Object.entries(fields).map(([field, about]) => [field, { type: "string", description: about }]);
		pi.registerTool({
			name,
			label: name,
			description,
			parameters: { type: "object", properties: Object.fromEntries(properties), required: Object.keys(fields) },
			execute: async () => ({ content: [{ type: "text", text: answer }], details: undefined }),
		});
	}
}
