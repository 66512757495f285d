// The names under which pi-lean's packages appear in a session.

export const RECALL_TOOL = "smart_recall";
export const BULK_TOOL = "bulk_read";
export const OUR_TOOLS = ["smart_read", RECALL_TOOL, BULK_TOOL];

/** pi-auto-thinking's custom entries for a level that it chose, and the kind of `usage` entry for its classifier's calls. */
export const RATING_ENTRIES: readonly unknown[] = ["pi-auto-thinking/decision", "pi-auto-thinking/step-up"];
export const RATING_USAGE = "auto-thinking";
