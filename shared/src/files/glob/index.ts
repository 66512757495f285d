export { compileGlob, GlobError } from "./compile-glob.ts";
export { expandGlob, type GlobResult, MAX_MATCHES, MAX_VISITED } from "./expand-glob.ts";
export { finishesInTime } from "./time-limit.ts";
