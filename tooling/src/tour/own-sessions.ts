// The end of the short tour: the user's own bill and what-if, from the packages' shell commands.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { wrapTextWithAnsi } from "@earendil-works/pi-tui";
import { findSessionFiles, sessionFolders } from "@pi-lean/core/recordings";
import { formatDollars, parsedAs, parsedIfJson, plural, printable, shortCount } from "@pi-lean/core/text";
import * as z from "zod/mini";
import { REPO_ROOT } from "../harness/index.ts";

const COLUMNS = 80;
/** The longest period that the bill takes. It is to cover every session, as what-if does. */
const ALL_DAYS = "100000";

const Bill = z.object({
	total: z.number(),
	tokens: z.number(),
	sessions: z.array(z.unknown()),
	causes: z.array(z.object({ name: z.string(), cost: z.number() })),
	subscriptions: z.array(z.string()),
});

/** The command shows its own progress and errors. */
const outputOf = (name: string, ...args: string[]): string =>
	spawnSync(process.execPath, [join(REPO_ROOT, "packages", name, "dist/cli.js"), ...args], {
		encoding: "utf8",
		maxBuffer: Number.POSITIVE_INFINITY,
		stdio: ["ignore", "pipe", "inherit"],
	}).stdout;

function describeBill({ total, tokens, sessions, causes, subscriptions }: z.infer<typeof Bill>): string {
	const whose = `Your own ${plural(sessions.length, "pi session")}`;
	if (total === 0) return `${whose} used ${shortCount(tokens)} tokens, with no recorded prices.`;
	const [largest] = causes.toSorted((a, b) => b.cost - a.cost);
	const prices = subscriptions.length > 0 ? " at list prices" : "";
	const cause = largest ? ` The largest part: ${largest.name}, ${formatDollars(largest.cost)}.` : "";
	return `${whose} cost ${formatDollars(total)}${prices}.${cause}`;
}

const print = (text: string): void => console.log(wrapTextWithAnsi(printable(text), COLUMNS).join("\n"));

export async function showOwnSessions(): Promise<void> {
	const { files } = await findSessionFiles(sessionFolders().folders, "");
	if (files.length === 0) return;
	const bill = parsedAs(Bill, parsedIfJson(outputOf("tool-stats", "cost", ALL_DAYS, "--json")));
	if (!bill || bill.sessions.length === 0) return;
	console.log();
	print(describeBill(bill));
	const [headline] = outputOf("smart-reader", "what-if").split("\n");
	if (headline) print(headline);
	print("Once installed, /tool-stats cost and /smart-reader what-if give the details.");
}
