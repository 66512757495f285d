export { type FileEvent, fileEvents, historyOf, wasReadBefore } from "./file-events.ts";
export { FOLD_ENTRY, type FoldRecord, foldIn } from "./folds.ts";
export { netSaving } from "./saving.ts";
