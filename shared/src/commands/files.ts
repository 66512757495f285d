// The files that a step (see steps.ts) prints or changes, going by its arguments. Paths are as `pathIn` gives them.
import { posix } from "node:path";
import { parseArgs } from "node:util";
import { editsInPlace, isPrinter, onlySteersShell, operandsOf, subcommandOf } from "./programs.ts";
import { pathIn, type Step, stepsOf } from "./steps.ts";

/** What a step would do to a file. The command alone does not tell whether the step runs, or succeeds. */
export interface FileEffect {
	path: string;
	/** `rewrite` keeps nothing of the old text, as `>` and `tee` do. A removal may be of a folder. */
	how: "rewrite" | "change" | "remove" | "copy onto" | "move onto";
	/** The source of a copy or a move. */
	from?: string;
}

const SCRIPT_OPTIONS = ["-e", "-f", "--expression", "--file"];

const pathsOf = ({ folder }: Step, words: readonly (string | undefined)[]): string[] =>
	words.flatMap((word) => pathIn(folder, word) ?? []);

/** The file operands of sed, awk and perl. Their first operand is the script, unless an option gave the script. */
function operandsAfterScript(step: Step): (string | undefined)[] {
	// The pattern finds `-e` at the end of joined options, as in `perl -pe`.
	const scriptOptions = step.words.filter(
		(word): word is string => word !== undefined && (SCRIPT_OPTIONS.includes(word) || /^-[a-zA-Z\d]+e$/.test(word)),
	);
	// On macOS `sed -i ''` has an empty backup suffix, which is no operand.
	const operands = operandsOf(step, [...scriptOptions, "-v", "-F"]).filter((word) => word !== "");
	return scriptOptions.length > 0 ? operands : operands.slice(1);
}

/** The files whose text a step such as `cat`, `head` or `sed -n` reads out. */
export function filesPrintedBy(step: Step): string[] {
	if (!isPrinter(step)) return [];
	const takesScript = step.program === "sed" || step.program === "awk";
	const takesCount = step.program === "head" || step.program === "tail";
	const operands = takesScript ? operandsAfterScript(step) : operandsOf(step, takesCount ? ["-n", "-c"] : []);
	return pathsOf(step, operands.length > 0 ? operands : step.inputFiles);
}

function firstLinePrintedBy({ program, words }: Step): number | undefined {
	if (program === "cat") return words.length === 1 ? 1 : undefined;
	if (program === "head") return words.includes("-c") ? undefined : 1;
	const [, first] = (program === "sed" && words[0] === "-n" && /^(\d+),[\d$]+p$/.exec(words[1] ?? "")) || [];
	return first === undefined ? undefined : Number(first);
}

/** For a command whose whole output is one file's text from a known line on: `cat F`, `head F` or `sed -n 'A,Bp' F`. */
export function onlyFilePrintedBy(command: string): { path: string; firstLine: number; isWhole: boolean } | undefined {
	// A cost report asks this of a gigabyte of commands, and most need no parsing.
	if (!/^\s*(?:cd|cat|head|sed)\s/.test(command)) return undefined;
	const [step, ...otherSteps] = stepsOf(command).filter(({ program }) => program !== "cd");
	if (!step || otherSteps.length > 0 || step.isOutputCaptured || step.words.includes(undefined)) return undefined;
	const [path, ...otherPaths] = filesPrintedBy(step);
	const firstLine = firstLinePrintedBy(step);
	if (!path || !firstLine || otherPaths.length > 0) return undefined;
	return { path, firstLine, isWhole: step.program === "cat" };
}

/** The options of `mv` and `cp` that take a value. */
const TRANSFER_OPTIONS = {
	"target-directory": { type: "string", short: "t" },
	suffix: { type: "string", short: "S" },
} as const;
/** Stands for the unknown rest of a word. No real argument can hold this character. */
const UNKNOWN = "\0";

/** The operands of `mv` or `cp` with the destination last, also if `-t` gives the destination. */
function operandsOfTransfer({ words, starts }: Step): (string | undefined)[] {
	const args = words.map((word, index) => word ?? (starts?.[index] ?? "") + UNKNOWN);
	const { values, positionals } = parseArgs({ args, options: TRANSFER_OPTIONS, strict: false });
	const folder = values["target-directory"];
	const operands = typeof folder === "string" ? [...positionals, `${folder}/`] : positionals;
	return operands.map((operand) => (operand.includes(UNKNOWN) ? undefined : operand));
}

/** Only the disk could tell whether a copy or a move goes onto a file or into a folder, so both effects are given. */
function transfers(step: Step, operands: (string | undefined)[], how: "copy onto" | "move onto"): FileEffect[] {
	const destination = pathIn(step.folder, operands.at(-1));
	const sources = pathsOf(step, operands.slice(0, -1));
	return sources.flatMap((from): FileEffect[] => {
		const asFile = destination && sources.length === 1 && !destination.endsWith("/") ? [destination] : [];
		const inFolder = destination ? [posix.join(destination, posix.basename(from))] : [];
		const arrivals = [...asFile, ...inFolder].map((path) => ({ path, how, from }));
		return how === "move onto" ? [...arrivals, { path: from, how: "remove" }] : arrivals;
	});
}

const teeAppends = ({ words }: Step): boolean => words.some((word) => /^-(?:\w*a|-append)/.test(word ?? ""));

/** The known ends of paths that a step rewrites in an unknown folder: `a.ts` for `> "$PWD/a.ts"`. */
export function rewrittenEndingsOf(step: Step): string[] {
	const teeWords = step.program === "tee" && !teeAppends(step) ? step.words : [];
	const teed = teeWords.map((word, index) => ({ word, ending: step.endings?.[index] }));
	const targets = [...step.outputFiles.filter(({ appends }) => !appends), ...teed];
	return targets.flatMap(({ word, ending }) => (ending && !pathIn(step.folder, word) ? ending : []));
}

function effectsOfProgram(step: Step): FileEffect[] {
	const effectsOn = (words: (string | undefined)[], how: FileEffect["how"]) =>
		pathsOf(step, words).flatMap((path) => (path.startsWith("/dev/") ? [] : { path, how }));
	if (editsInPlace(step)) return effectsOn(operandsAfterScript(step), "change");
	// `git rm` and `git mv` count as `rm` and `mv`, unless they work in another folder or only on git's index.
	const isGitOnLocalFiles = step.program === "git" && !step.words.includes("-C") && !step.words.includes("--cached");
	const [program, ...operands] = isGitOnLocalFiles ? subcommandOf(step) : [step.program, ...operandsOf(step)];
	switch (program) {
		case "tee":
			return effectsOn(operands, teeAppends(step) ? "change" : "rewrite");
		case "rm":
		case "unlink":
			return effectsOn(operands, "remove");
		case "mv":
			return transfers(step, isGitOnLocalFiles ? operands : operandsOfTransfer(step), "move onto");
		case "cp":
			return transfers(step, operandsOfTransfer(step), "copy onto");
		default:
			return [];
	}
}

/** A step's effects in order. The shell opens a redirection's file before the program starts. */
export function fileEffectsOf(step: Step): FileEffect[] {
	const redirected = step.outputFiles.flatMap(({ word, appends }) =>
		pathsOf(step, [word]).map((path): FileEffect => ({ path, how: appends ? "change" : "rewrite" })),
	);
	return onlySteersShell(step) ? redirected : [...redirected, ...effectsOfProgram(step)];
}

/** Names a step's actions on files, such as `rm`, `sed -i` or `> Makefile`, even if the files are unknown. */
export function fileActionsOf(step: Step): string[] {
	const redirections = step.outputFiles.flatMap(({ word = "…", appends }) =>
		word.startsWith("/tmp/") ? [] : `${appends ? ">>" : ">"} ${word}`,
	);
	if (editsInPlace(step)) return [`${step.program} -i`, ...redirections];
	return ["rm", "mv", "cp", "tee"].includes(step.program) ? [step.program, ...redirections] : redirections;
}
