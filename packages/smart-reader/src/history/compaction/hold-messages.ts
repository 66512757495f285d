// pi holds back a new prompt while an `agent_settled` handler runs. A follow-up or a steer that comes over RPC then is
// only queued, and would wait for the prompt after it. So such a message is sent again as a prompt.
import type { ExtensionAPI } from "@earendil-works/pi-coding-agent";

export async function resendingQueuedInput<T>(pi: ExtensionAPI, work: () => Promise<T>): Promise<T> {
	const unsubscribe = pi.on("input", ({ text, images = [] }) => {
		pi.sendUserMessage([{ type: "text", text }, ...images], { deliverAs: "followUp", expandPromptTemplates: true });
		return { action: "handled" };
	});
	try {
		return await work();
	} finally {
		unsubscribe();
	}
}
