export { tell } from "./tell.ts";
export { describeSaving, terminalText } from "./wording.ts";
