export { eventsOfFile, type FileEvent, type FileHistory, fileHistoryOf, isLook } from "./file-history.ts";
export { LoadError, type LoadedFile, loadFile } from "./load-file.ts";
export { netSaving } from "./net-saving.ts";
export { displayPath, identifyFile, resolvePath } from "./paths.ts";
export { parseReadPage } from "./read-output.ts";
export { nestedReader, type Reader, readIsLocal } from "./reader.ts";
export { viewOf } from "./view-of.ts";
export { type FileView, recordViews, type ViewDetails, viewsIn } from "./view-record.ts";
export { writeReport } from "./write-report.ts";
