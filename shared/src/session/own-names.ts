// The names under which pi-lean appears in the parts of a session that pi writes itself. Those parts cannot hold
// data of ours: the declarations of tools, failed calls, and `usage` entries.

const SMART_READER = "pi-smart-reader";

export const RECALL_TOOL = "smart_recall";

export const PACKAGE_BY_TOOL: ReadonlyMap<string, string> = new Map([
	["smart_read", SMART_READER],
	[RECALL_TOOL, SMART_READER],
	["bulk_read", "pi-bulk-read"],
]);

/** pi-bulk-read's guideline in the prompt. Every other guideline of pi-lean's can be recognised by a tool's name. */
export const ORDER_GUIDELINE =
	"Calls in a reply with edit or write run in order, so send edits and the command that checks them in one reply.";

/** The package and the action to which every fold's saving is credited. */
export const FOLDING = { package: SMART_READER, action: "fold" };

/** The custom entries in which pi-auto-thinking notes a level that it chose. */
export const LEVEL_CHOICE_ENTRIES: readonly unknown[] = [
	"pi-auto-thinking/decision",
	"pi-auto-thinking/step-up",
	"pi-auto-thinking/step-down",
];

/** The `kind` of the `usage` entries for pi-auto-thinking's calls to a classifier model. */
export const CLASSIFIER_USAGE = "auto-thinking";

/** Without `smart_recall`, a sub-agent recalls by reading `smart_recall:7`, or `smart_recall:1-40/2` for page 2. */
const RECALL_PATH = new RegExp(String.raw`^${RECALL_TOOL}:(m?\d+(?:-\d+)?)(?:/([1-9]\d*))?$`);

/** The id and the page that a call of `read` recalls. Undefined for an ordinary path. */
export function recallInRead(tool: string, path: unknown): { id: string; page: number } | undefined {
	const [, id, page = "1"] = (tool === "read" && typeof path === "string" && RECALL_PATH.exec(path)) || [];
	return id === undefined ? undefined : { id, page: Number(page) };
}
