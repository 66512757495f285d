// A session file that has grown is read from where the last report stopped, and gives the same report as a whole reading.
import { appendFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createScratch, usageOf } from "@pi-lean/tooling/testing";
import { expect, test } from "vitest";
import { costIn, MINUTE, pathOf, save, session } from "./cost-setup.ts";
import { jsonLines } from "./setup.ts";

const ownFolder = ({ agentDir }) => join(agentDir, "pi-tool-stats");
const bookmarksIn = (scratch) =>
	readdirSync(join(ownFolder(scratch), "bookmarks")).map((name) => join(ownFolder(scratch), "bookmarks", name));

/** A session of about 400 kB, and its first report. */
async function reported(...others) {
	const scratch = createScratch();
	const made = session("a")
		.say("SECRET prompt")
		.call("agent", 10, usageOf({ output: 7000 }))
		.times(150, (each) => each.call("bash", 500));
	save(scratch, made, ...others.map((other) => other(made)));
	await costIn(scratch);
	function append(grow) {
		const before = made.entries.length;
		grow(made);
		appendFileSync(pathOf(scratch, "a"), jsonLines(made.entries.slice(before)));
	}
	return { scratch, made, append };
}

/** Checks the next report against one made without any cache. Returns whether it skipped the part that was read before. */
async function goesOn(scratch) {
	const shares = [];
	const cost = await costIn(scratch, 30, (share) => shares.push(share));
	rmSync(ownFolder(scratch), { recursive: true });
	expect(cost).toEqual(await costIn(scratch));
	return Math.min(...shares) > 0.9;
}

const goBack = (count) => (made) => made.add({ type: "label", parentId: made.entries.at(-count).id }).reply();
const foldAll = (made) => {
	const through = { entryId: made.entries.at(-2).id, number: 151 };
	const block = { through, opening: "", heading: "", entries: [], closing: "", tokens: 1, resent: 1 };
	made.add({ type: "custom", customType: "pi-smart-reader/fold", data: { version: 2, type: "fold", ...block } });
	made.reply({ isMiss: true }).reply();
};

test.for([
	["more turns", (made) => made.wait(9 * MINUTE).reply({ isMiss: true }), true],
	["a new name", (made) => made.add({ type: "session_info", name: "Later" }), true],
	["a tool's payment", (made) => made.call("agent", 10, usageOf({ output: 900 })), true],
	["a fold of the old part", foldAll, true],
	["a compaction", (made) => made.compact(usageOf({ output: 900 })).reply(), true],
	["a short move back", goBack(20), true],
	["a move far back", goBack(280), false],
])("after %s", async ([, grow, readsOnlyNewPart]) => {
	const { scratch, append } = await reported();
	append(grow);
	expect(await goesOn(scratch)).toBe(readsOnlyNewPart);
});

test("a line that was half written counts once it is whole, also over several reports", async () => {
	const { scratch, made } = await reported();
	const line = jsonLines(made.reply().entries.slice(-1));
	appendFileSync(pathOf(scratch, "a"), line.slice(0, 40));
	expect((await costIn(scratch)).skippedLines).toBe(1);
	appendFileSync(pathOf(scratch, "a"), line.slice(40));
	expect(await goesOn(scratch)).toBe(true);
	expect(await costIn(scratch)).toMatchObject({ skippedLines: 0, total: expect.closeTo(made.total, 8) });
});

test.for([
	["written anew", (text) => text.replace("SECRET prompt", "A longer prompt than before")],
	["changed in its middle at the same size", (text) => text.replace(/(a-150".*?"total":0\.)\d/, "$19")],
	["cut short", (text) => text.slice(0, text.indexOf("\n", 300_000) + 1)],
])("a file that was %s is read whole", async ([, change]) => {
	const { scratch } = await reported();
	writeFileSync(pathOf(scratch, "a"), change(scratch.read(pathOf(scratch, "a"))));
	expect(await goesOn(scratch)).toBe(false);
});

test("so is a fork whose original has been deleted", async () => {
	const older = ({ entries: [header, ...rest] }) => ({
		entries: [{ ...header, id: "older", timestamp: "2020-01-01T00:00:00Z" }, ...rest.slice(0, 9)],
	});
	const { scratch, append } = await reported(older);
	rmSync(pathOf(scratch, "older"));
	append((made) => made.reply());
	expect(await goesOn(scratch)).toBe(false);
});

test("a bookmark holds no words, does no harm when damaged, and goes with its session", async () => {
	const { scratch, append } = await reported(() => session("b", { daysAgo: 9 }).call("bash", 100_000));
	const [bookmark, ...others] = bookmarksIn(scratch);
	expect(others).toEqual([]);
	expect(readFileSync(bookmark, "latin1").replaceAll("\0", "")).not.toMatch(/SECRET|wordword/);
	writeFileSync(bookmark, readFileSync(bookmark).subarray(0, -9));
	append((made) => made.reply());
	expect(await goesOn(scratch)).toBe(false);
	rmSync(pathOf(scratch, "a"));
	await costIn(scratch);
	expect(bookmarksIn(scratch)).toEqual([]);
});
