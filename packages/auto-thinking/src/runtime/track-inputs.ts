// Tells the messages that a person typed from those that an extension sent. Only the `input` event says which is which,
// and it fires before a message is expanded or queued. So inputs are remembered here until their messages arrive.
import type { InputEvent } from "@earendil-works/pi-coding-agent";

type Input = Pick<InputEvent, "text" | "source" | "streamingBehavior">;

/** The order in which pi delivers messages: one sent while it is idle, then steering messages, then follow-ups. */
const DELIVERY_ORDER = [undefined, "steer", "followUp"];

export function trackInputs() {
	let waiting: Input[] = [];
	return {
		add({ text, source, streamingBehavior }: Input): void {
			// An input without `streamingBehavior` was sent while pi was idle, and is delivered next, so it goes to the front.
			// Any older input is either queued for later, or was handled by an extension and will never arrive.
			waiting[streamingBehavior ? "push" : "unshift"]({ text, source, streamingBehavior });
		},
		/** Forgets the input that became the message with this text, and returns whether a person sent it. */
		takeIfFromUser(text: string): boolean {
			const inOrder = DELIVERY_ORDER.flatMap((queue) => waiting.filter((each) => each.streamingBehavior === queue));
			// A skill or template has been expanded by now, so if no text matches, the message most likely began as a slash
			// command.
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
