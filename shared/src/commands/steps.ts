// Takes a shell command apart into "steps", one for each simple command: `cd a && npm test | tail` has three. Nothing
// is run, and nothing is guessed: a word that only the running shell could know, such as `$(date)`, is left undefined.
import { homedir } from "node:os";
import { posix } from "node:path";
import { LRUCache } from "lru-cache";
import { type Command, forEachChild, parse, type Redirection, type SyntaxNode } from "unbash";
import { knownEnding, knownStart, knownValue, type Variables } from "./known-value.ts";
import { withoutWrappers } from "./wrappers.ts";

/** A longer command is not parsed, and so has no steps. */
const MAX_COMMAND_CHARS = 1_000_000;
/** How many levels of `bash -c "…"` are followed. */
const MAX_INNER_SHELLS = 4;
const SHELL = /^(?:ba|z|da|k)?sh$/;
const DECLARES_VARIABLES = ["export", "declare", "local", "readonly"];
const REPLACING_OPERATORS = [">", ">|", "&>"];
const APPENDING_OPERATORS = [">>", "&>>"];

export interface Step {
	/** The program's name, without its folder or a wrapper like `sudo`. Empty if unknown, or for a bare redirection. */
	program: string;
	/** The arguments, without their quotes. */
	words: (string | undefined)[];
	/** The step as it was written, without its redirections. */
	source: string;
	/** Where the step runs: absolute, or relative to the folder that the command started in. Undefined if unknown. */
	folder: string | undefined;
	/** The files that `>` and `>>` send output to. Of an unknown path, the `ending` may be known, as in `endings`. */
	outputFiles: { word: string | undefined; ending: string | undefined; appends: boolean }[];
	/** For each of the `words`, at the same index, the known end of its path: `a.ts` for `$PWD/a.ts`. */
	endings?: (string | undefined)[];
	/** Likewise the known start of each word, which tells an option with an unknown value from an unknown operand. */
	starts?: string[];
	/** The files that `<` takes its input from. */
	inputFiles: (string | undefined)[];
	/** The text of the step's here-documents and here-strings. */
	hereTexts: string[];
	/** The step's standard output goes to another step or to a file, and not to the caller. */
	isOutputCaptured: boolean;
	/** The step reads the output of the previous step through a pipe. */
	isFilter: boolean;
	/** If this step fails, so does the whole command. That is not so before `|`, `;` or `|| true`. */
	decidesExitCode: boolean;
}

/** What `cd` and assignments change. A subshell gets a copy. */
interface Shell {
	folder: string | undefined;
	variables: Variables;
	/** How many `bash -c "…"` enclose this shell. */
	depth: number;
}

type StepContext = Pick<Step, "isOutputCaptured" | "isFilter" | "decidesExitCode">;

const STANDALONE: StepContext = { isOutputCaptured: false, isFilter: false, decidesExitCode: true };
const SUBSTITUTED: StepContext = { ...STANDALONE, isOutputCaptured: true, decidesExitCode: false };

const subshellOf = (shell: Shell): Shell => ({ ...shell, variables: new Map(shell.variables) });

/** A word as a path from the folder that the command started in, or an absolute one. Undefined if that is unknown. */
export function pathIn(folder: string | undefined, word: string | undefined): string | undefined {
	if (!word) return undefined;
	// Git Bash, which pi uses on Windows, writes `C:/` as `/c/`.
	const path = process.platform === "win32" ? word.replace(/^\/([a-z])(?:\/|$)/i, "$1:/") : word;
	if (/^(?:\/|[a-z]:[\\/])/i.test(path)) return posix.normalize(path);
	return folder === undefined ? undefined : posix.join(folder, path);
}

function readRedirections(redirections: readonly Redirection[], { variables }: Shell) {
	const outputFiles: Step["outputFiles"] = [];
	const inputFiles: Step["inputFiles"] = [];
	const hereTexts: string[] = [];
	let capturesOutput = false;
	for (const redirection of redirections) {
		if (redirection.type === "HereDoc") hereTexts.push(redirection.body.text);
		else if (redirection.type === "HereString") hereTexts.push(redirection.target?.value ?? "");
		else if (redirection.operator === "<")
			inputFiles.push(redirection.target && knownValue(redirection.target, variables));
		else if ([...REPLACING_OPERATORS, ...APPENDING_OPERATORS].includes(redirection.operator)) {
			const { descriptor, operator, target } = redirection;
			const word = target && knownValue(target, variables);
			const isStdout = descriptor?.type !== "FileDescriptor" || descriptor.value === 1;
			capturesOutput ||= isStdout;
			const ending = target && knownEnding(target, variables);
			const appends = APPENDING_OPERATORS.includes(operator);
			if (!word?.startsWith("/dev/")) outputFiles.push({ word, ending, appends });
		}
	}
	return { outputFiles, inputFiles, hereTexts, capturesOutput };
}

function changeShell({ program, words }: Step, command: Command, shell: Shell): void {
	if (program === "cd" || program === "pushd") {
		const operands = words.filter((word) => !/^-[-LP]$/.test(word ?? ""));
		const destination = operands.length > 0 ? operands[0] : homedir();
		shell.folder = destination === "-" ? undefined : pathIn(shell.folder, destination);
	}
	if (program === "popd") shell.folder = undefined;
	// `A=1` alone changes the shell, but in `A=1 make` it holds only for that program.
	const bareAssignments = command.name ? [] : command.prefix;
	const assignments = DECLARES_VARIABLES.includes(program) ? command.args : bareAssignments;
	for (const each of assignments) {
		if (each.type !== "Assignment") continue;
		const isPlain = each.value.type === "Word" && !each.append && !each.index;
		shell.variables.set(each.name, isPlain ? knownValue(each.value, shell.variables) : undefined);
	}
}

/** The script that a step such as `bash -lc "…"` or `bash <<EOF` hands to another shell. */
function innerScriptOf({ program, words, hereTexts }: Step): string | undefined {
	if (!SHELL.test(program)) return undefined;
	const flag = words.findIndex((word) => /^-\w*c$/.test(word ?? ""));
	if (flag !== -1) return words[flag + 1];
	return words.every((word) => word?.startsWith("-")) ? hereTexts[0] : undefined;
}

function stepsOfCommand(command: Command, shell: Shell, context: StepContext): Step[] {
	const written = [...(command.name ? [command.name] : []), ...command.args];
	const [name = "", ...words] = withoutWrappers(
		written.map((each) => (each.type === "Word" ? knownValue(each, shell.variables) : each.text)),
	);
	const writtenWords = written.slice(written.length - words.length);
	const { capturesOutput, ...redirected } = readRedirections(command.redirects, shell);
	const step: Step = {
		...context,
		...redirected,
		program: posix.basename(name),
		words,
		endings: writtenWords.map((each) => (each.type === "Word" ? knownEnding(each, shell.variables) : undefined)),
		starts: writtenWords.map((each) => (each.type === "Word" ? knownStart(each, shell.variables) : "")),
		source: written.map(({ text }) => text).join(" "),
		folder: shell.folder,
		isOutputCaptured: context.isOutputCaptured || capturesOutput,
	};
	const substitutions = stepsOfChildren(command, shell, context);
	changeShell(step, command, shell);
	const script = shell.depth < MAX_INNER_SHELLS ? innerScriptOf(step) : undefined;
	if (script === undefined) return [...substitutions, step];
	const { isOutputCaptured } = step;
	const innerShell = { ...subshellOf(shell), depth: shell.depth + 1 };
	const inner = stepsOfNode(parse(script), innerShell, { ...context, isOutputCaptured });
	// Of the step that starts the inner shell, only the redirections remain.
	return [...substitutions, { ...step, program: "", words: [], source: "", hereTexts: [] }, ...inner];
}

function stepsOfChildren(node: SyntaxNode, shell: Shell, context: StepContext): Step[] {
	const children: SyntaxNode[] = [];
	forEachChild(node, (child) => void children.push(child));
	return children.flatMap((child) => stepsOfNode(child, shell, context));
}

/** The steps of a branch or a loop. They may not run, so a folder or a variable that they change becomes unknown. */
function stepsOfBranch(node: SyntaxNode, shell: Shell, context: StepContext): Step[] {
	const branch = subshellOf(shell);
	if (node.type === "For" || node.type === "Select") branch.variables.set(node.name.value, undefined);
	const steps = stepsOfChildren(node, branch, { ...context, decidesExitCode: false });
	if (branch.folder !== shell.folder) shell.folder = undefined;
	for (const [name, value] of branch.variables)
		if (shell.variables.get(name) !== value) shell.variables.set(name, undefined);
	return steps;
}

function stepsOfNode(node: SyntaxNode, shell: Shell, context: StepContext): Step[] {
	const deciding = (decides: boolean): StepContext => ({
		...context,
		decidesExitCode: context.decidesExitCode && decides,
	});
	switch (node.type) {
		case "Command":
			return stepsOfCommand(node, shell, context);
		case "Script":
		case "CompoundList":
			return node.commands.flatMap(({ command, background }, index) => {
				const isLast = index === node.commands.length - 1;
				return stepsOfNode(command, background ? subshellOf(shell) : shell, deciding(isLast && !background));
			});
		case "AndOr":
			return node.commands.flatMap((command, index) =>
				stepsOfNode(command, shell, deciding(!node.operators.includes("||", index))),
			);
		case "Pipeline":
			return node.commands.flatMap((command, index) => {
				const isLast = index === node.commands.length - 1;
				return stepsOfNode(command, node.commands.length > 1 ? subshellOf(shell) : shell, {
					...deciding(isLast && node.prefixes.every(({ type }) => type !== "Negation")),
					isOutputCaptured: context.isOutputCaptured || !isLast,
					isFilter: context.isFilter || index > 0,
				});
			});
		case "Redirected": {
			const { capturesOutput, ...redirected } = readRedirections(node.redirects, shell);
			const isOutputCaptured = context.isOutputCaptured || capturesOutput;
			// The redirections of a compound command, as in `{ a; b; } > f`, become a step without a program.
			const redirection = { ...context, ...redirected, program: "", words: [], source: "", folder: shell.folder };
			return [redirection, ...stepsOfNode(node.command, shell, { ...context, isOutputCaptured })];
		}
		case "Subshell":
			return stepsOfNode(node.body, subshellOf(shell), context);
		case "CommandExpansion":
		case "ProcessSubstitution":
			return stepsOfChildren(node, subshellOf(shell), SUBSTITUTED);
		case "If":
		case "For":
		case "ArithmeticFor":
		case "Select":
		case "While":
		case "Case":
		case "Function":
			return stepsOfBranch(node, shell, context);
		default:
			return stepsOfChildren(node, shell, context);
	}
}

/** A command's steps, in the order in which they start. Only `HOME` and the variables in `environment` are known. */
export function parseSteps(command: string, environment: Record<string, string | undefined> = {}): Step[] {
	if (command.length > MAX_COMMAND_CHARS) return [];
	const variables = new Map(Object.entries({ ...environment, HOME: homedir(), PWD: undefined }));
	return stepsOfNode(parse(command), { folder: ".", variables, depth: 0 }, STANDALONE);
}

// Callers ask several questions about each command, one after the other, so the steps are cached.
const parsed = new LRUCache<string, readonly Step[]>({
	maxSize: MAX_COMMAND_CHARS,
	sizeCalculation: (_steps, command) => command.length + 1,
	memoMethod: (command) => parseSteps(command),
});

export const stepsOf = (command: string): readonly Step[] => parsed.memo(command);
