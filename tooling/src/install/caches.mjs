// What the packages have written for themselves. Settings, such as config.json and projects.json, are not among it.
import { lstatSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline/promises";
import { NAMES } from "../setup/build-elsewhere.mjs";
import { say } from "./command.mjs";
import { namesIn, removeIfEmpty } from "./files.mjs";
import { agentFolder } from "./places.mjs";

const SHOWN_ONCE = "a note that a first-use message was shown";

/** Each path is in the agent folder, and is of no more use once all of its `users` are gone. */
const CACHES = [
	{ users: ["smart-reader"], path: "pi-smart-reader/index", holds: "the index of your code" },
	{ users: ["tool-stats"], path: "tool-stats.jsonl", holds: "the log of the tools and skills that you used" },
	{ users: ["tool-stats"], path: "pi-tool-stats/imported", holds: "a note that sessions were read into that log" },
	{ users: ["tool-stats"], path: "pi-tool-stats/cost.cache", holds: "sums for the bill" },
	{ users: ["tool-stats"], path: "pi-tool-stats/bookmarks", holds: "how far each session was read" },
	{
		users: ["tool-stats"],
		path: "pi-tool-stats/spending",
		holds: "the log of spending that limits are checked against",
	},
	{ users: ["tool-stats"], path: "pi-tool-stats/plans", holds: "how much of each subscription was used" },
	{ users: ["tool-stats"], path: "pi-tool-stats/worktrees.json", holds: "which project each worktree belongs to" },
	{ users: ["auto-thinking"], path: "pi-auto-thinking/logs", holds: "the log of decisions and failures" },
	{ users: ["auto-thinking"], path: "pi-auto-thinking/history", holds: "the log of thinking levels and their costs" },
	{ users: ["auto-thinking"], path: "pi-auto-thinking/introduced", holds: SHOWN_ONCE },
	{ users: NAMES, path: "pi-lean/introduced", holds: SHOWN_ONCE },
];

/**
 * @param {string} path
 * @returns {number}
 */
function bytesIn(path) {
	const stats = lstatSync(path, { throwIfNoEntry: false });
	if (!stats?.isDirectory()) return stats?.size ?? 0;
	return namesIn(path).reduce((total, name) => total + bytesIn(join(path, name)), 0);
}

/** @param {number} bytes */
const describeSize = (bytes) => (bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`);

async function userAgrees() {
	if (!process.stdin.isTTY || !process.stdout.isTTY) return false;
	const prompt = createInterface({ input: process.stdin, output: process.stdout });
	// Ctrl+C and Ctrl+D are a no.
	const closed = new Promise((resolve) => prompt.once("close", () => resolve("")));
	const answer = await Promise.race([prompt.question("Delete them? [y/N] ").catch(() => ""), closed]);
	prompt.close();
	return /^y(es)?$/i.test(answer.trim());
}

/**
 * @param {import("./command.mjs").Request} request
 * @param {string[]} inUse The packages that pi still has, in any project and from any source.
 */
export async function offerToDeleteCaches({ names, purges }, inUse) {
	const unused = CACHES.filter(
		({ users, path }) =>
			users.some((name) => names.includes(name)) &&
			!users.some((name) => inUse.includes(name)) &&
			lstatSync(join(agentFolder(), path), { throwIfNoEntry: false }),
	);
	if (unused.length === 0) return;
	say("");
	say(`These caches and logs are left in ${agentFolder()}:`);
	for (const { path, holds } of unused)
		say(`  ${path} (${describeSize(bytesIn(join(agentFolder(), path)))}): ${holds}`);
	if (!purges && !(await userAgrees())) return say("They are kept. To delete them, run this again with -- --purge.");
	for (const { path } of unused) {
		rmSync(join(agentFolder(), path), { recursive: true, force: true });
		if (dirname(path) !== ".") removeIfEmpty(join(agentFolder(), dirname(path)));
	}
	say("They are deleted.");
}
