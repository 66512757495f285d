export { expandGlob, type GlobResult, MAX_MATCHES, MAX_VISITED } from "./expand-glob.ts";
