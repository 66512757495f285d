// The names under which pi-lean's packages appear in a session.

export const RECALL_TOOL = "smart_recall";
export const BULK_TOOL = "bulk_read";
export const OUR_TOOLS = ["smart_read", RECALL_TOOL, BULK_TOOL];

/** pi-auto-thinking's custom entry for a rated prompt, and the kind of `usage` entry for its classifier's calls. */
export const RATING_ENTRY = "pi-auto-thinking/decision";
export const RATING_USAGE = "auto-thinking";
