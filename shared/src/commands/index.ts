// What a shell command reads, what it changes, and whether it failed. No other code interprets commands.
export { type Change, findChanges } from "./changes.ts";
export { type Check, checksIn, includesCheck, runsTests, vouchesFor } from "./checks.ts";
export {
	type FileEffect,
	fileActionsOf,
	fileEffectsOf,
	filesPrintedBy,
	onlyFilePrintedBy,
	rewrittenEndingsOf,
} from "./files.ts";
export { scriptIn, shellCommandIn, stepsOfCall } from "./of-call.ts";
export { attemptOf, failureShownBy, reportsCrash, reportsTrouble } from "./outcome.ts";
export { doesWork, isCheck, isPrinter, isSearch, lastingActionOf } from "./programs.ts";
export { parseSteps, pathIn, type Step, stepsOf } from "./steps.ts";
