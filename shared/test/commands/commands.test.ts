import { homedir } from "node:os";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import {
	attemptOf,
	checksIn,
	failureShownBy,
	fileEffectsOf,
	lastingActionOf,
	onlyFilePrintedBy,
	stepsOf,
	stepsOfCall,
	vouchesFor,
} from "../../src/commands/index.ts";

const effectsOf = (command) =>
	stepsOf(command)
		.flatMap(fileEffectsOf)
		.map(({ how, path }) => `${how} ${path}`);

test.for([
	["cd sub && rm -f a.txt 'b c'", ["remove sub/a.txt", "remove sub/b c"]],
	["(cd sub; rm a); rm b", ["remove sub/a", "remove b"]],
	['cd "$DIR" && rm a /b', ["remove /b"]],
	["if x; then cd sub; fi; rm a", []],
	["git rm --cached f; git rm -r g", ["remove g"]],
	["echo 'later: rm b.py > c' # rm d", []],
	["cat <<EOF\nrm a\nEOF", []],
	["sudo -u me env A=1 timeout 5 rm a", ["remove a"]],
	["make 2>&1 >/dev/null | tee -a log", ["change log"]],
	["x 2> err >> out", ["rewrite err", "change out"]],
	["sed -E -i 's/a/b/' x y; sed -i '' -e s/a/b/ z; sed -n 1p w", ["change x", "change y", "change z"]],
	["perl -0pi -e 's/a/b/' x; perl -Mstrict y", ["change x"]],
	["mv -t c a b", ["move onto c/a", "remove a", "move onto c/b", "remove b"]],
	["cp -rt c a; cp -tout a; cp a --target-directory=c", ["copy onto c/a", "copy onto out/a", "copy onto c/a"]],
	['mv -t "$DIR" a; mv -t', ["remove a"]],
	["cp -b -Stmp a c/; cp -t -out a", ["copy onto c/a", "copy onto -out/a"]],
	['cp --target-directory="$DIR" a b; cp -rt"$DIR" a b', []],
	['mv --target-directory="$DIR/x" a b', ["remove a", "remove b"]],
	['cp -S old a c/; cp --suffix="$S" a c/; cp "$F" a c/', ["copy onto c/a", "copy onto c/a", "copy onto c/a"]],
	["git -c a=b mv a c/", ["move onto c/a", "remove a"]],
	["cp -- -t c/", ["copy onto c/-t"]],
	["mv a b c/", ["move onto c/a", "remove a", "move onto c/b", "remove b"]],
	['D=src; echo "$(rm $D/a)" > ~/b', ["remove src/a", `rewrite ${homedir()}/b`]],
	["f=a; for f in b c; do rm $f; done; rm *.o", []],
	["bash -lc 'cd x && rm a'; rm b", ["remove x/a", "remove b"]],
])("%j does %j", ([command, effects]) => {
	expect(effectsOf(command)).toEqual(effects);
});

test.for([
	['cat "a b.txt"', { path: "a b.txt", firstLine: 1, isWhole: true }],
	["cd src && sed -n '20,40p' a.py", { path: "src/a.py", firstLine: 20, isWhole: false }],
	["head -n 5 a", { path: "a", firstLine: 1, isWhole: false }],
	...["cat a b", "cat a | wc", "cat a > b", "cat $F", "cat *.md", "cat -n a", "cat a; ls"].map((each) => [each]),
])("%j prints %j", ([command, file]) => {
	expect(onlyFilePrintedBy(command)).toEqual(file);
});

test.for([
	["npm test", true, "", "exit code"],
	["npm test", false, "1 failed", undefined],
	["npm test | tail", false, "Tests  1 failed", "output"],
	["npm test | tail", false, "ERROR logged by a test\n0 failed", undefined],
	["bun test | tail", false, "error: logged by a test\n 12 pass\n 0 fail", undefined],
	["bun test | tail; cargo build | tail", false, " 0 fail\nerror: could not compile", "output"],
	["npm test || true", false, "Segmentation fault", "output"],
	["npm test | grep FAIL", true, "", undefined],
	["npm test | tail", true, "Command timed out after 5 seconds", "exit code"],
	["cd a && grep x b", true, "", undefined],
	["cat log | tail", false, "1 failed", undefined],
])("%j, with isError %j and the output %j, failed by: %s", ([command, isError, output, shown]) => {
	expect(failureShownBy(stepsOf(command), { isError, output })).toBe(shown);
});

test("an attempt is the same under any filter, and differs by folder", () => {
	const attempts = ["npm  test", "npm test 2>&1 | tee log | tail", "cd a && npm test"].map(stepsOf).map(attemptOf);
	expect(attempts).toEqual(["npm test", "npm test", "npm test in a"]);
});

test("lasting actions are named, and look-ups of the same programs are not", () => {
	const steps = stepsOf("git -C a commit -m 'git push'; git stash list; git log; pnpm add x; npm test; gh pr create");
	expect(steps.flatMap((step) => lastingActionOf(step) ?? [])).toEqual(["git commit", "pnpm add", "gh pr create"]);
});

test("a script's commands are those that stand in it as plain text", () => {
	const code = 'await tools.bash({ command: "rg \\"a\\" b" }); await tools.bash({ command: "rm " + name });';
	expect(stepsOfCall({ code }).map(({ program, words }) => [program, ...words])).toEqual([["rg", "a", "b"]]);
});

test("any text can be taken apart", async () => {
	const pieces = [
		"rm a",
		"cd",
		"$(",
		")",
		"(",
		"<<E",
		"\nE\n",
		"'",
		'"',
		"|",
		"&&",
		">",
		"bash -c ",
		"{",
		"if ",
		" ",
		"`",
	];
	const command = fc.array(fc.constantFrom(...pieces), { maxLength: 30 }).map((parts) => parts.join(""));
	await fc.assert(
		fc.property(command, (text) => effectsOf(text).every((effect) => !effect.includes("undefined"))),
		{ seed: 1, numRuns: 500 },
	);
	for (const opening of ["(", "$(", "a && ", "if a; then "]) expect(effectsOf(opening.repeat(20_000))).toEqual([]);
});

test("checks are the steps that try the code", () => {
	const command =
		"git add -A; mkdir x; npm install; grep a b; tsc --version; cargo build && ./run.sh | tee log | python f.py";
	expect(checksIn(stepsOf(command)).map(({ source }) => source)).toEqual(["cargo build", "./run.sh"]);
});

test.for([
	["vitest", "npx vitest run src/a.test.ts", true],
	["python -m pytest -q tests", "pytest tests/test_a.py::test_one", true],
	["go test ./...", "go test ./cart -run TestTotal", true],
	["pnpm test", "npx vitest run src/a.test.ts", true],
	["go test ./cart", "go test ./...", false],
	["go test ./cart", "go test ./tax", false],
	["npm run lint", "npm test", false],
	["cd a && make check", "cd b && make check", false],
])("a pass of %j vouches for %j: %s", ([passed, other, expected]) => {
	const checkOf = (command) => checksIn(stepsOf(command))[0];
	expect(vouchesFor(checkOf(passed), checkOf(other))).toBe(expected);
});
