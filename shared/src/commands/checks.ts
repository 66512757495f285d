// A "check" is a step (see steps.ts) that shows whether the code works: a test, a build, a linter or a script. Two runs
// of one check are often worded differently, so a check is identified by the words that say what it covers.
import { doesWork, lastingActionOf, operandsOf } from "./programs.ts";
import type { Step } from "./steps.ts";

/** These manage files, processes or other machines. Any other program that does work may be a check. */
const NOT_A_CHECK =
	/^(?:git|gh|rm|rmdir|mv|cp|ln|mkdir|mktemp|touch|chmod|tee|sed|perl|patch|apply_patch|tar|unzip|kill|pkill|ps|lsof|wait|exit|source|\.|date|env|xargs|wget|ssh|open)$/;
/** Words that only start the check: `npx vitest run` and `vitest` are the same check. */
const LAUNCHER = /^(?:npx|bunx|exec|run|uv|poetry|python[\d.]*|node|sh|bash|\.*)$/;
const RUNS_TESTS = /^(?:tests?|pytest|vitest|jest|rspec|nextest)$/;
/** As in `npm test`: a program and its subcommand, with no file or test named. */
const WHOLE_SUITE_WORDS = 2;

export interface Check {
	/** The step as it was written. */
	source: string;
	/** The program, subcommand, folder and targets, with paths split into parts. More words mean a narrower check. */
	words: ReadonlySet<string>;
}

function checkOf(step: Step): Check | undefined {
	const { program, folder, hereTexts, source } = step;
	if (!program || !doesWork(step) || step.isFilter || NOT_A_CHECK.test(program) || lastingActionOf(step))
		return undefined;
	if (step.words.includes("--help") || step.words.includes("--version")) return undefined;
	const parts = [program, ...operandsOf(step), folder].flatMap((word) => word?.split(/\/|::/) ?? []);
	const words = new Set([...parts.filter((part) => !LAUNCHER.test(part)), ...hereTexts]);
	return words.size > 0 ? { source, words } : undefined;
}

export const checksIn = (steps: readonly Step[]): Check[] => steps.flatMap((step) => checkOf(step) ?? []);

export const runsTests = ({ words }: Check): boolean => [...words].some((word) => RUNS_TESTS.test(word));

/** Whether `wider` runs all that `narrower` does, as `pytest` does for `pytest tests/test_cart.py`. */
export const includesCheck = (wider: Check, narrower: Check): boolean =>
	[...wider.words].every((word) => narrower.words.has(word));

/** Whether a pass of one check shows that another passes too. `npm test` is taken to run the tests of any runner. */
export const vouchesFor = (passed: Check, other: Check): boolean =>
	includesCheck(passed, other) || (passed.words.size <= WHOLE_SUITE_WORDS && runsTests(passed) && runsTests(other));
