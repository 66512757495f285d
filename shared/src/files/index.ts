export { LoadError, type LoadedFile, loadFile } from "./load-file.ts";
export { displayPath, identifyFile, resolvePath } from "./paths.ts";
export { parseReadPage, textOf } from "./read-output.ts";
export { nestedReader, type Reader, readIsLocal } from "./reader.ts";
export { viewOf } from "./view-of.ts";
export { type FileView, recordViews, viewsIn } from "./view-record.ts";
export { writeReport } from "./write-report.ts";
