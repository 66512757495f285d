export { tell } from "./tell.ts";
export { outputLines } from "./tool-output.ts";
export { describeSaving, terminalText } from "./wording.ts";
