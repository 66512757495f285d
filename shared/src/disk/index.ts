export { type LinePlace, readJsonLineAt, readJsonLines } from "./read-json-lines.ts";
export { openRegularFile, readRegularFile } from "./regular-file.ts";
