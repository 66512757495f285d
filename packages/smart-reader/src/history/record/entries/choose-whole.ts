// The calls that a fold leaves whole, such as instructions and plans. The model goes on acting on their text, and would
// not notice that it should recall them.
import { basename, dirname, normalize } from "node:path";
import { filesPrintedBy, isPrinter, stepsOfCall } from "@pi-lean/core/commands";
import type { Call } from "@pi-lean/core/session";
import { viewsIn } from "@pi-lean/core/session";
import { matchesAnyTool } from "@pi-lean/core/settings";
import { expandPath, groupBy, stringsIn, textOf } from "@pi-lean/core/text";
import { isExcluded } from "../../../state/exclude.ts";
import type { ShownCall } from "../../calls/shown-calls.ts";
import { commandOf } from "./describe-arguments.ts";
import { changesOf } from "./describe-call.ts";

/** SKILL.md, AGENTS.md, CLAUDE.local.md, SYSTEM.md or APPEND_SYSTEM.md, but not MY-AGENTS.md. */
const INSTRUCTIONS = /(?<![\w.-])(?:(?:SKILL|AGENTS|CLAUDE)(?:\.\w+)?|(?:APPEND_)?SYSTEM)\.md(?![\w.-])/i;
const PLAN_FILE = /(?:^|[/\\])(?:todos?|plan)\.md$/i;
/** These tools are recognised by name, since they come from extensions and pi has no flag for them. */
const SKILL_TOOL = /skill/i;
const PLAN_TOOL = /todo|plan(?![a-z])|task_?list/i;
const QUESTION_TOOL = /(?<![a-z])ask|question|interview|user_?input/i;
/** These list or search files, and so do not open the ones that they name. */
const LISTING_TOOLS = ["grep", "find", "ls"];
/** Code that opens a file, such as a script's `tools.read(…)` or Python's `open(…)`. */
const OPENS_FILE = /\b(?:open|read\w*)\(.*/gi;

/** What decides which calls stay whole. */
export interface KeepRules {
	cwd: string;
	/** The files of pi's skills. */
	skills: readonly string[];
	/** The settings of these names: patterns for the files, and for the tools, whose calls stay whole. */
	exclude: string[];
	keepTools: readonly string[];
	/** The calls that the user wants never folded. */
	pinned: ReadonlySet<Call>;
	/** The reads of what the latest prompt names. */
	referredTo: ReadonlySet<Call>;
}

/**
 * The end of a skill's path, which matches relative and absolute paths alike. `/x/skills/pdf.md` gives `skills/pdf.md`,
 * and `/x/skills/pdf/SKILL.md` gives `skills/pdf/`, so that the files beside SKILL.md match too.
 */
function endingOf(skill: string): string {
	const lastTwoParts = (path: string) => `${basename(dirname(path))}/${basename(path)}`;
	return basename(skill) === "SKILL.md" ? `${lastTwoParts(dirname(skill))}/` : lastTwoParts(skill);
}

/** The files whose text a call shows, as far as its arguments or its stored views tell. */
export function filesReadBy(shown: ShownCall, cwd: string): string[] {
	const { call, args } = shown;
	const views = viewsIn(call.result?.message.details).filter(({ isAskedFor }) => isAskedFor);
	const printed = stepsOfCall(args).flatMap(filesPrintedBy);
	const paths = call.tool === "read" ? stringsIn(args.path) : printed;
	return [...views.map((view) => view.path), ...paths.map((path) => expandPath(path, cwd))];
}

function opensInstructions(shown: ShownCall, { cwd, skills }: KeepRules): boolean {
	const { tool } = shown.call;
	if (SKILL_TOOL.test(tool)) return true;
	if (LISTING_TOOLS.includes(tool) || changesOf(shown).length > 0) return false;
	const command = commandOf(shown);
	const isPath = (text: string) => !/\s/.test(text);
	// In a command or a script, only a name that is opened or printed counts, as by `cat` or `git show`.
	const printing = stepsOfCall(shown.args).filter((step) => isPrinter(step) || step.words.includes("show"));
	const textsWithPaths =
		command === undefined
			? stringsIn(shown.args).filter(isPath)
			: [...printing.flatMap((step) => [step.source, ...filesPrintedBy(step)]), ...(command.match(OPENS_FILE) ?? [])];
	const endings = skills.map(endingOf);
	return [...textsWithPaths, ...filesReadBy(shown, cwd)]
		.map((text) => text.replaceAll("\\", "/"))
		.some((text) => INSTRUCTIONS.test(text) || endings.some((ending) => text.includes(ending)));
}

/** Whether a call stays whole regardless of later calls and prompts. */
export function isAlwaysWhole(shown: ShownCall, keepRules: KeepRules): boolean {
	const { tool, result } = shown.call;
	if (matchesAnyTool(keepRules.keepTools, tool) || keepRules.pinned.has(shown.call)) return true;
	// An error is not ruled out: a failed command may have printed files, and a user's refusal can come as an error.
	if (!result || !textOf(shown.content)) return false;
	const isOfExcluded = () =>
		filesReadBy(shown, keepRules.cwd).some((file) => isExcluded(keepRules.exclude, file, keepRules.cwd));
	return QUESTION_TOOL.test(tool) || opensInstructions(shown, keepRules) || isOfExcluded();
}

/** Which todo list or plan a call is about, if any. */
function planOf({ tool, args, result }: Call): string | undefined {
	if (!result || result.message.isError) return undefined;
	if (PLAN_TOOL.test(tool)) return tool;
	const isPlanFile =
		["read", "write", "edit"].includes(tool) && typeof args.path === "string" && PLAN_FILE.test(args.path);
	return isPlanFile ? normalize(String(args.path)) : undefined;
}

/**
 * For each todo list or plan, the last of these calls to hold it in full, and the changes to it since. A call that is
 * under half the size of the largest is taken for a change, such as ticking one item.
 */
export function latestPlans(calls: readonly Call[]): Set<Call> {
	const sizeOf = ({ args, result }: Call) => JSON.stringify(args).length + textOf(result?.message.content ?? "").length;
	const kept = [...groupBy(calls.filter(planOf), planOf).values()].flatMap((ofPlan) => {
		const isEdit = ({ tool }: Call) => tool === "edit";
		const largest = Math.max(...ofPlan.filter((call) => !isEdit(call)).map(sizeOf));
		const lastFullAt = ofPlan.findLastIndex((call) => !isEdit(call) && sizeOf(call) >= largest / 2);
		return ofPlan.slice(Math.max(0, lastFullAt));
	});
	return new Set(kept);
}
