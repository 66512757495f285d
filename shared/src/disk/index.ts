export { appendJsonLines } from "./append-json-lines.ts";
export { gitFoldersOf } from "./git-folders.ts";
export { foldersUpFrom, isFolder, isOutside, pathFrom, realPathOrSelf, withForwardSlashes } from "./paths.ts";
export { type LinePlace, readJsonLineAt, readJsonLines, signatureUpTo } from "./read-json-lines.ts";
export { openRegularFile, readRegularFile } from "./regular-file.ts";
export { replaceReport } from "./replace-report.ts";
