export { compileExclusion, isNameGlob } from "./exclusion.ts";
export { expandGlob, type GlobResult, MAX_MATCHES, MAX_VISITED } from "./expand-glob.ts";
export { listFiles } from "./list-files.ts";
export { finishesInTime, forEachInTime } from "./time-limit.ts";
export { isInnerWorktree } from "./worktrees.ts";
