export { appendJsonLines } from "./append-json-lines.ts";
export { isFolder, realPathOrSelf } from "./paths.ts";
export { type LinePlace, readBytesAt, readJsonLineAt, readJsonLines } from "./read-json-lines.ts";
export { openRegularFile, readRegularFile } from "./regular-file.ts";
export { replaceReport } from "./replace-report.ts";
