// Which user messages a person sent. Only `input` says so, and it comes before expansion and the queues.
import type { InputEvent } from "@earendil-works/pi-coding-agent";

type Input = Pick<InputEvent, "text" | "source" | "streamingBehavior">;

/** The order in which pi delivers them. */
const QUEUES = [undefined, "steer", "followUp"];

export function trackInputs() {
	let waiting: Input[] = [];
	return {
		add({ text, source, streamingBehavior }: Input): void {
			// While pi is idle, the newest goes first. An earlier one waits in a queue, or an extension swallowed it.
			waiting[streamingBehavior ? "push" : "unshift"]({ text, source, streamingBehavior });
		},
		/** Whether a person sent the message with this text. */
		take(text: string): boolean {
			const inOrder = QUEUES.flatMap((queue) => waiting.filter((each) => each.streamingBehavior === queue));
			const input =
				inOrder.find((each) => each.text === text) ?? inOrder.find((each) => each.text.startsWith("/")) ?? inOrder[0];
			waiting = waiting.filter((each) => each !== input);
			return input !== undefined && input.source !== "extension";
		},
		clear(): void {
			waiting = [];
		},
	};
}
