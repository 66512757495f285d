export { completionsOf } from "./completions.ts";
export { type Failures, type Feature, trackFailures } from "./failures.ts";
export {
	alignRight,
	type Frame,
	fit,
	horizontalRule,
	keyHints,
	leftAndRight,
	openScreen,
	packIntoLines,
	positionAfterKey,
	type Screen,
	wrapText,
} from "./screen.ts";
export { tell } from "./tell.ts";
export { terminalText } from "./terminal-text.ts";
export { outputLines } from "./tool-output.ts";
