export { appendJsonLines } from "./append-json-lines.ts";
export { foldersUpFrom, isFolder, isOutside, pathFrom, realPathOrSelf, withForwardSlashes } from "./paths.ts";
export { type LinePlace, readBytesAt, readJsonLineAt, readJsonLines } from "./read-json-lines.ts";
export { openRegularFile, readRegularFile } from "./regular-file.ts";
export { replaceReport } from "./replace-report.ts";
