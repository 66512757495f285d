// pnpm bench:thinking [--places] PATH...: how often pi-auto-thinking's rules fire in recorded conversations.
// A path is a session file, or a folder of them. --places prints each place, to be read.
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { cutText, messageOf, printable, sum } from "@pi-lean/core/text";
import { RATINGS } from "../../../../packages/auto-thinking/src/levels.ts";
import { filesAt, readEntries } from "../../replay/recording.ts";
import { median } from "../timing.ts";
import { followRules, type Place, RULES, type Run } from "./follow-rules.ts";

const SHOWN_CHARS = 400;

const { values, positionals } = parseArgs({
	args: process.argv.slice(2).filter((argument) => argument !== "--"),
	options: { places: { type: "boolean" } },
	allowPositionals: true,
});

const places: (Place & { file: string })[] = [];
const runs: Run[] = [];
let conversations = 0;
for (const file of positionals.flatMap(filesAt)) {
	try {
		const found = followRules(readEntries(file).branch);
		places.push(...found.places.map((place) => ({ ...place, file })));
		runs.push(...found.runs);
		conversations++;
	} catch (error) {
		console.error(printable(`Skipped ${file}: ${messageOf(error)}`));
	}
}
if (runs.length === 0) {
	console.error("No prompt was found. Usage: pnpm bench:thinking [--places] PATH..., with session files or folders");
	process.exit(2);
}

const placesOf = (rule: string) => places.filter((place) => place.rule === rule);
if (values.places)
	for (const { rule, file, entryId, without, level, text } of RULES.flatMap(placesOf)) {
		console.log(printable(`${rule}: ${without} → ${level}, in ${basename(file)} at ${entryId}`));
		console.log(`  ${printable(cutText(text.replace(/\s+/g, " "), SHOWN_CHARS))}`);
	}

console.log(
	`${conversations} conversations, ${runs.length} prompts, ${sum(runs.map(({ replies }) => replies))} replies`,
);
const ruleRows = RULES.map((rule) => {
	const own = placesOf(rule);
	const changes = own.filter(({ level, without }) => level !== without).length;
	return [
		rule,
		{ applies: own.length, "changes the level": changes, conversations: new Set(own.map(({ file }) => file)).size },
	];
});
console.table(Object.fromEntries(ruleRows));

const groups: [string, Run[]][] = [
	["all", runs],
	...RATINGS.flatMap((each): [string, Run[]][] => [
		[`prompt rated ${each}`, runs.filter(({ rating, approved }) => rating === each && !approved)],
		[`approves a reply rated ${each}`, runs.filter(({ approved }) => approved === each)],
	]),
];
const runRows = groups
	.filter(([, own]) => own.length > 0)
	.map(([name, own]) => [
		name,
		{
			runs: own.length,
			"median replies": median(own.map(({ replies }) => replies)),
			"median output tokens": median(own.map(({ outputTokens }) => outputTokens)),
		},
	]);
console.table(Object.fromEntries(runRows));
