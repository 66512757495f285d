// What a call is about to write, and over which files. Paths are as the call names them.
import { resolve } from "node:path";
import {
	type FileEffect,
	fileEffectsOf,
	rewrittenEndingsOf,
	type Step,
	shellCommandIn,
	stepsOf,
} from "../commands/index.ts";
import { type Call, type Conversation, refusals } from "../session/index.ts";
import { replacementsIn, stringsIn } from "../text/index.ts";

interface PlannedWrites {
	/** The text that the model wrote, to be put into files. */
	text: string;
	/** Every file that would change. */
	paths: string[];
	/** The files that would lose all their text. `movedFrom` is where that text still is, until a pending `mv` runs. */
	replaced: { path: string; movedFrom?: string }[];
	/** Further such files, in unknown folders, by the ends of their paths: `a.ts` for `> "$dir/a.ts"`. */
	replacedEndings?: string[];
}

const ECHOES = ["echo", "printf"];

const stepsIn = (args: Call["args"]): readonly Step[] => stepsOf(shellCommandIn(args) ?? "");

/** The text that the model typed into a step: its here-documents, and the arguments of a redirected or piped `echo`. */
const typedTextsOf = (step: Step): string[] => [
	...step.hereTexts,
	...(ECHOES.includes(step.program) && step.isOutputCaptured ? stringsIn(step.words) : []),
];

/**
 * The file that a pending `mv` moves to `path`. Unless a reply's calls run in order, pi checks them all before it runs
 * any, so the disk does not show their moves yet.
 */
function sourceOfMove(path: string, effects: readonly FileEffect[], cwd: string): string | undefined {
	return effects.findLast((each) => each.how === "move onto" && resolve(cwd, each.path) === resolve(cwd, path))?.from;
}

/** The effects of the reply's other calls that have not run yet. */
const effectsOfPendingCalls = (sent: Call | undefined): FileEffect[] =>
	(sent?.reply.calls ?? [])
		.filter((call) => call !== sent && !call.result)
		.flatMap(({ args }) => stepsIn(args).flatMap(fileEffectsOf));

/** Whether an earlier command sent a program's output to the file. Such a log or build product may be overwritten. */
function holdsProgramOutput(path: string, conversation: Conversation): boolean {
	const name = path.slice(path.lastIndexOf("/") + 1);
	return conversation.answered.some(({ args, number }) => {
		if (refusals.allIn(conversation).some(({ data }) => data.call === number)) return false;
		const steps = shellCommandIn(args)?.includes(name) ? stepsIn(args) : [];
		const isTyped = steps.some((step) => typedTextsOf(step).length > 0);
		return !isTyped && steps.flatMap(fileEffectsOf).some((each) => each.how === "rewrite" && each.path === path);
	});
}

function plannedByCommand(command: string, sent: Call | undefined, conversation: Conversation): PlannedWrites {
	const steps = stepsOf(command);
	const text = steps.flatMap(typedTextsOf).join("\n");
	const effects = steps.flatMap(fileEffectsOf);
	const typedFiles = steps
		.filter((step) => typedTextsOf(step).length > 0)
		.flatMap((step) => fileEffectsOf(step).map(({ path }) => path));
	const replaced = effects.flatMap(({ path, how, from }, index) => {
		const earlier = effects.slice(0, index);
		const wasMovedAway = earlier.some((each) => each.how === "move onto" && each.from === path);
		// `cat > tmp <<EOF … mv tmp a.js` is a write by other means. `sed … a.js > tmp && mv tmp a.js` is not.
		const replacesText = how === "rewrite" || (from !== undefined && typedFiles.includes(from));
		if (!replacesText || wasMovedAway || (!text && holdsProgramOutput(path, conversation))) return [];
		return { path, movedFrom: sourceOfMove(path, [...effectsOfPendingCalls(sent), ...earlier], conversation.cwd) };
	});
	return { text, paths: effects.map(({ path }) => path), replaced, replacedEndings: steps.flatMap(rewrittenEndingsOf) };
}

/** Only letters and digits, so that a script's quotes and escapes make no difference. */
const lettersOf = (text: string): string => text.replace(/\\[nrt]|[^\p{L}\p{N}]/gu, "");

/** Whether a script holds the text that it writes as a literal. */
const isTypedInto = (script: Call, text: string): boolean =>
	lettersOf(stringsIn(script.args).join("")).includes(lettersOf(text));

/** `sent` is the call that the model made. If `isNested`, that is the codemode script which called `tool`. */
export function plannedWrites(
	tool: string,
	input: Record<string, unknown>,
	{ sent, isNested }: { sent: Call | undefined; isNested: boolean },
	conversation: Conversation,
): PlannedWrites {
	const { path, content } = input;
	const command = shellCommandIn(input);
	const newTexts = typeof content === "string" ? [content] : replacementsIn(input).map(({ newText }) => newText);
	const text = newTexts.join("\n");
	const paths = typeof path === "string" ? [path] : [];
	const replaced = (tool === "write" ? paths : []).map((each) => ({
		path: each,
		movedFrom: sourceOfMove(each, effectsOfPendingCalls(sent), conversation.cwd),
	}));
	const planned = command === undefined ? { text, paths, replaced } : plannedByCommand(command, sent, conversation);
	// Text that a script computes may come from the file itself, so it does not count as replacing the file.
	const isComputed = isNested && !(sent && isTypedInto(sent, planned.text));
	return isComputed ? { ...planned, replaced: [], replacedEndings: [] } : planned;
}
