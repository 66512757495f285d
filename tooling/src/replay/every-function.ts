// The conversation that outlines are worst for: it is short, and edits every function of a file just over the threshold.
import { fauxAssistantMessage, fauxToolCall, type Message, type ToolCall } from "@earendil-works/pi-ai";
import { resultFor } from "../harness/script.ts";

const FUNCTIONS = 16;
const LINES = 20;
const PATH = "src/steps.ts";

const bodyLine = (step: number, line: number) =>
	`  total += weigh(order.items[${line}], rates.step${step}, ${step * LINES + line});`;

function turn(call: ToolCall, text: string): Message[] {
	return [fauxAssistantMessage([call], { stopReason: "toolUse" }), resultFor(call, text)];
}

export function everyFunction(): Message[] {
	const steps = Array.from({ length: FUNCTIONS }, (_, step) => step);
	const source = steps.flatMap((step) => [
		`export function step${step}(order: Order, total: number): void {`,
		...Array.from({ length: LINES - 2 }, (_, line) => bodyLine(step, line)),
		"}",
	]);
	const edits = steps.map((step) => ({ oldText: bodyLine(step, 9), newText: bodyLine(step, 9).replace("+=", "-=") }));
	return [
		{ role: "user", content: `Flip the tenth sum in each function of ${PATH}.`, timestamp: 0 },
		...turn(fauxToolCall("read", { path: PATH }), source.join("\n")),
		...edits.flatMap((edit) => turn(fauxToolCall("edit", { path: PATH, edits: [edit] }), "Replaced 1 block.")),
		fauxAssistantMessage("Done."),
	];
}
