// Whether a call changed code, changed a test or added a test. That tells a fix from a test that is written to fail.
import { type Change, fileEffectsOf, findChanges, type Step, stepsOfCall } from "@pi-lean/core/commands";
import type { Call } from "@pi-lean/core/session";
import { isTestPath } from "@pi-lean/core/text";

export type ChangeKind = "code" | "test" | "new test";

/** The start of a test case: `it("`, `def test_`, `func TestX`, `#[test]`, `@Test`, `[Fact]` or `TEST_F(`. */
const TEST_CASE =
	/^\s*(?:(?:test|it)(?:\.\w+)*\s*(?:\(\s*)?["'`]|(?:async )?def test_|func (?:Test|test)[A-Z_]|#\[(?:\w+::)?test\b|@[Tt]est\b|\[(?:Fact|Theory|Test)\b|TEST(?:_F)?\()/;
const ASSERTION = /\b(?:expect\(|assert|require\.[A-Z]|t\.(?:Error|Fatal|Run))/;
/** How a short Python or Node script, given on the command line, writes a file. */
const WRITES_FILE = /\.write_text\(|\bwriteFile(?:Sync)?\(|\bopen\([^)\n]{1,200},\s*["'][wa]/;
const LOG_FILE = /\.(?:log|out)$/;

function kindOf({ path, added, removed }: Pick<Change, "path" | "added" | "removed">): ChangeKind {
	const addsMore = (pattern: RegExp) =>
		added.filter((line) => pattern.test(line)).length > removed.filter((line) => pattern.test(line)).length;
	// This holds for any path, since some languages keep their tests in the same file as the code.
	if (addsMore(TEST_CASE)) return "new test";
	if (!isTestPath(path)) return "code";
	return addsMore(ASSERTION) ? "new test" : "test";
}

function changesOfStep(step: Step, toProjectPath: (path: string) => string): ChangeKind[] {
	const added = step.hereTexts.flatMap((text) => text.split("\n"));
	const isInterpreter = /^(?:python|node)/.test(step.program);
	// Which file a script writes is not known, so the path is "".
	if (isInterpreter && [...step.words, ...step.hereTexts].some((text) => WRITES_FILE.test(text ?? "")))
		return [kindOf({ path: "", added, removed: [] })];
	// `npm test > out.txt` and `npm test | tee out.txt` only save output, which is no change to the code.
	const writesGivenText = step.hereTexts.length > 0 || /^(?:echo|printf|cat|sed|perl|cp|mv)$/.test(step.program);
	if (!writesGivenText || step.isFilter) return [];
	return fileEffectsOf(step)
		.filter(({ path }) => !LOG_FILE.test(path))
		.map(({ path }) => kindOf({ path: toProjectPath(path), added, removed: [] }));
}

/** A failed edit changed nothing. A failed command may have changed files before its last step failed. */
export function changesMadeBy({ tool, args, result }: Call, cwd: string): ChangeKind[] {
	// The project may itself lie in a folder named `tests`.
	const toProjectPath = (path: string) => (path.startsWith(cwd) ? path.slice(cwd.length) : path).replaceAll("\\", "/");
	const edits = result?.message.isError ? [] : findChanges(tool, args);
	return [
		...edits.map((change) => kindOf({ ...change, path: toProjectPath(change.path) })),
		...stepsOfCall(args).flatMap((step) => changesOfStep(step, toProjectPath)),
	];
}
