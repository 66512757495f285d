// pnpm bench:thinking [--places] PATH...: how often pi-auto-thinking's rules fire in recorded conversations.
// A path is a session file, or a folder of them. --places prints each place, to be read.
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { cutText, messageOf, printable } from "@pi-lean/core/text";
import { typedArguments } from "../../command-line.ts";
import { filesAt, readEntries } from "../../replay/recording.ts";
import { median } from "../timing.ts";
import { ALLOWED, followRules, type Place, RULES, type Run } from "./follow-rules.ts";

const SHOWN_CHARS = 400;

const { values, positionals } = parseArgs({
	args: typedArguments(),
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

const levelsOfReplies = runs.flatMap((run) => run.levelsOfReplies);
const placesOf = (rule: string) => places.filter((place) => place.rule === rule);
if (values.places)
	for (const { rule, file, entryId, levelBefore, level, text } of RULES.flatMap(placesOf)) {
		console.log(printable(`${rule}: ${levelBefore} → ${level}, in ${basename(file)} at ${entryId}`));
		console.log(`  ${printable(cutText(text.replace(/\s+/g, " "), SHOWN_CHARS))}`);
	}

console.log(`${conversations} conversations, ${runs.length} prompts, ${levelsOfReplies.length} replies`);
const ruleRows = RULES.map((rule) => {
	const own = placesOf(rule);
	const changes = own.filter(({ level, levelBefore }) => level !== levelBefore).length;
	return [
		rule,
		{ applies: own.length, "changes the level": changes, conversations: new Set(own.map(({ file }) => file)).size },
	];
});
console.table(Object.fromEntries(ruleRows));

const levelRows = ALLOWED.map((level) => {
	const started = runs.filter((run) => run.level === level);
	return [
		level,
		{
			"runs started": started.length,
			"median replies": median(started.map((run) => run.levelsOfReplies.length)),
			"median output tokens": median(started.map(({ outputTokens }) => outputTokens)),
			"requests at this level": levelsOfReplies.filter((each) => each === level).length,
		},
	];
});
console.table(Object.fromEntries(levelRows));
