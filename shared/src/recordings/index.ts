export { findSessionFiles } from "./find-session-files.ts";
