// Classifies a step (see steps.ts) by its program. A program that is not named here could do anything.
import type { Step } from "./steps.ts";

const names = (list: string): Set<string> => new Set(list.split(" "));

const PRINTERS = names("cat tac head tail nl sed awk less more bat batcat glow Get-Content");
const SEARCHERS = names("grep egrep fgrep rg ag ack");
const OTHER_LOOK_UPS = names(
	"ls tree find fd wc stat file du diff cmp test [ which type command pwd sort uniq cut tr jq column basename dirname realpath readlink",
);
/** These only change the shell's state, or label the output of the steps around them. */
const SHELL_STEPS = names("cd pushd popd export set echo printf true : sleep");
const GIT_LOOK_UPS = names("diff show log status grep blame ls-files ls-tree rev-parse cat-file");
const GH_LOOK_UPS = names("view list diff checks status watch");
const CHECKERS = names(
	"npm npx pnpm yarn bun deno tsc vitest jest go cargo make cmake pytest uv tox mvn gradle gradlew dotnet bundle rake mix swift zig",
);

/** A program and a subcommand with lasting effects. */
const LASTING_ACTIONS = [
	/^git (?:commit|push|pull|merge|rebase|reset|checkout|switch|restore|stash(?! list| show)|cherry-pick|revert|apply|clean|rm|mv|init|clone|worktree add)(?![\w-])/,
	/^gh (?:pr|issue|release) (?:create|merge|edit|close|comment)\b/,
	/^(?:npm|pnpm|yarn|bun|pip3?|cargo|uv|go|apt|apt-get|brew) (?:install|uninstall|add|remove|get|publish|mod tidy)\b/,
];

/** The words that are not options. `valueOptions` are the options that take the next word as their value. */
export function operandsOf({ words }: Step, valueOptions: readonly string[] = []): (string | undefined)[] {
	const end = words.includes("--") ? words.indexOf("--") : words.length;
	const before = words
		.slice(0, end)
		.filter((word, index) => !word?.startsWith("-") && !valueOptions.includes(words[index - 1] ?? ""));
	return [...before, ...words.slice(end + 1)];
}

/** A subcommand such as git's `commit`, and the operands after it. */
export const subcommandOf = (step: Step): (string | undefined)[] => operandsOf(step, ["-C", "-c"]);

/** `sed -i`, `sed -Ei`, `perl -pi` and the like. */
export const editsInPlace = ({ program, words }: Step): boolean =>
	(program === "sed" || program === "perl") &&
	words.some((word) => /^-(?:[\dEnprsuwlaz]*i|-in-place)/.test(word ?? ""));

/** The arguments that make a reading program write or run something: `sort -o`, `find -delete`, `sed 'w out'`. */
const WRITING_WORDS = new Map([
	["sort", /^-(?:[a-zA-Z]*o|-output)/],
	["tree", /^-o$/],
	["git", /^--output/],
	["find", /^-(?:delete|exec|execdir|ok|okdir|fprint\w*|fls)$/],
	["fd", /^-(?:[xX]|-exec(?:-batch)?)$/],
	["sed", /(?:^|[;{\n\d$]|\/[gipI\d]*)\s*[wW] +\S/],
	["awk", /\bprintf?\b[^;}]*[>|]|\bsystem\s*\(|^inplace$/],
]);

function mayWrite(step: Step): boolean {
	// `uniq IN OUT` writes its second operand.
	if (step.program === "uniq") return operandsOf(step, ["-f", "-s", "-w"]).length > 1;
	return step.words.some((word) => WRITING_WORDS.get(step.program)?.test(word ?? ""));
}

export const isPrinter = (step: Step): boolean => PRINTERS.has(step.program) && !editsInPlace(step) && !mayWrite(step);

export const isSearch = (step: Step): boolean =>
	SEARCHERS.has(step.program) || (step.program === "git" && subcommandOf(step)[0] === "grep");

/** `cd`, `echo` and the like, or a bare redirection such as `> a.txt` or assignment, whose `source` is empty. */
export const onlySteersShell = ({ program, source }: Step): boolean => SHELL_STEPS.has(program) || source === "";

/** Whether a step only looks something up. Such a program changes nothing, and may fail when it finds nothing. */
function isLookUp(step: Step): boolean {
	const { program } = step;
	if (mayWrite(step)) return false;
	if (program === "git") return GIT_LOOK_UPS.has(subcommandOf(step)[0] ?? "");
	// gh's verb is its second word: `gh pr view`.
	if (program === "gh") return GH_LOOK_UPS.has(subcommandOf(step)[1] ?? "");
	return isPrinter(step) || isSearch(step) || OTHER_LOOK_UPS.has(program);
}

/** Whether a step does more than look something up or change the shell's state. A `tee` filter only copies output. */
export const doesWork = (step: Step): boolean =>
	!isLookUp(step) && !onlySteersShell(step) && !(step.program === "tee" && step.isFilter);

/** Whether a step is a build tool, a test runner or `git status`, whose output matters even when it has not changed. */
export const isCheck = (step: Step): boolean =>
	CHECKERS.has(step.program) || (step.program === "git" && subcommandOf(step)[0] === "status");

/** Names an action that changes a repository, installs or publishes, such as `git commit` or `npm install`. */
export function lastingActionOf(step: Step): string | undefined {
	// A quoted `"git commit"` is one program's name, and does not run git.
	if (step.program.includes(" ")) return undefined;
	const start = [step.program, ...subcommandOf(step).slice(0, 2)].join(" ");
	return LASTING_ACTIONS.map((action) => action.exec(start)?.[0]).find(Boolean);
}
