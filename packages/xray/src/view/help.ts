import type { Report } from "../measure/build-report.ts";

const KEYS_FOR_CALLS = `space    on a call: mark to fold it
P        pin a call, so it never folds
`;

export const helpFor = ({ canMarkCalls }: Report): string => `↑ ↓ j k  move
g G      first, last
PgUp Dn  move by a page
→ l      expand
← h      collapse, or go to parent
e        expand or collapse all
space    mark to turn off or on
d        mark to defer, or to stop that
${canMarkCalls ? KEYS_FOR_CALLS : ""}x        mark all prune candidates
s        switch for this project only
a        apply the marks now
n        apply from the next conversation
u        discard marks
/        search names and sources
f        next filter
p        preview what is sent
⏎        expand, or open the file
Esc      clear the search, or close

A deferred tool or skill is only named to the model, which loads it when needed. /xray trim picks them for you.

● is on, ◌ is deferred, ○ is off, − ~ + are marked, ◐ is partly marked,${canMarkCalls ? " ◆ is pinned," : ""} and ! is a warning. Shares are of the tokens in use. Dollars are for each request, while the cache is warm.

The total is pi's own. "estimate" means that no reply has been counted yet, and ≈ that the configuration was loaded after the last one.

With pi-tool-stats, 12× 3d means 12 uses in 30 days, the last 3 days ago. ? means not tracked.`;
