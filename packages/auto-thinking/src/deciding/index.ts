// Deciding: from a prompt's rating, and from what happens in its run, to a thinking level. This file is the only way
// into the folder. All that it remembers is stored in the session.
export { decideLevel } from "./decide-level.ts";
export { hasDecisions } from "./decisions.ts";
export { describeLatestRating, describeLevel, describePriceOfChange } from "./describe.ts";
export { followChecks } from "./follow-checks.ts";
export { doesChangeKeepCache } from "./price-change.ts";
