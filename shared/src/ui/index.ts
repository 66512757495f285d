export { completionsOf } from "./completions.ts";
export { type Failures, type Feature, trackFailures } from "./failures.ts";
export {
	alignRight,
	type Frame,
	fit,
	flow,
	hints,
	moved,
	openScreen,
	rule,
	type Screen,
	spread,
	wrapText,
} from "./screen.ts";
export { tell } from "./tell.ts";
export { terminalText } from "./terminal-text.ts";
export { outputLines } from "./tool-output.ts";
