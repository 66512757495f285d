import type { Skill, ToolInfo } from "@earendil-works/pi-coding-agent";
import { LOAD_TOOL, withoutDeferredTag } from "@pi-lean/core/session";
import { cutText, fieldsOf, formatCall, isRecord, parsedIfJson, printable } from "@pi-lean/core/text";
import { nonEmpty } from "../non-empty.ts";
import type { LoadingMode } from "./loading-mode.ts";

const MAX_QUOTED_CHARS = 200;

/** What the model can ask `load_tools` for. */
export interface Catalogue {
	/** Whether a loaded tool is declared in the tool list, or only described in the result. */
	mode: LoadingMode;
	/** The deferred tools that are active, whether or not they have been loaded. */
	tools: ToolInfo[];
	loaded: ReadonlySet<string>;
	/** The prompt snippets by which `load_tools` lists tools. */
	snippets: ReadonlyMap<string, string>;
	skills: Skill[];
	/** The names of the tools that need no loading. */
	declared: string[];
	/** `load_tools` stays declared even if it has nothing to load. */
	keepsLoader: boolean;
}

export const howToLoad = (name: string): string =>
	`${name} was not run, because it is not loaded yet. Call ${formatCall(LOAD_TOOL, { names: [name] })} first, then call it again.`;

/** Accepts what some models send: `{ names: "a, b" }`, `{ name: "a" }`, or `arguments` as an object. */
export function withNamesAsList(args: unknown): Record<string, unknown> {
	const { name, names = name, arguments: inner, ...rest } = fieldsOf(args);
	const parsed = parsedIfJson(names);
	const list = typeof parsed === "string" ? parsed.split(",").map((each) => each.trim()) : parsed;
	return {
		...rest,
		...(list !== undefined && { names: list }),
		...(inner !== undefined && { arguments: isRecord(inner) ? JSON.stringify(inner) : inner }),
	};
}

function describeTool({ name, description, parameters, promptGuidelines = [] }: ToolInfo): string {
	return [
		`Loaded ${name}. Run it with ${formatCall(LOAD_TOOL, { call: name, arguments: "{…}" })}.`,
		withoutDeferredTag(description),
		...promptGuidelines.map((guideline) => `- ${guideline}`),
		`Its arguments, as JSON Schema: ${JSON.stringify(parameters)}`,
	].join("\n");
}

/** Gives the path and not the text, so that extensions which guard or count a skill's `read` still see that call. */
const describeSkill = ({ name, description, filePath }: Skill): string =>
	`Skill ${name}: ${description}\nIf that fits the task, read ${filePath} and follow it. Resolve its relative paths against that file's folder.`;

/** The text for the model, and the tools to load. Throws if none of the names is known. */
export function answerLoad(names: readonly string[], catalogue: Catalogue): { text: string; toLoad: string[] } {
	const wanted = new Set(names.map((name) => name.replace(/^\/?skill:/, "")));
	const tools = catalogue.tools.filter(({ name }) => wanted.has(name));
	const skills = catalogue.skills.filter(({ name }) => wanted.has(name));
	const declared = catalogue.declared.filter((name) => wanted.has(name));
	const toLoad = tools.map(({ name }) => name);
	const known = new Set([...toLoad, ...skills.map(({ name }) => name), ...declared]);
	const unknown = [...wanted].filter((name) => !known.has(name));
	const choices = `The names are: ${[...catalogue.tools, ...catalogue.skills].map(({ name }) => name).join(", ")}.`;
	const notFound = `No deferred tool or skill is named ${cutText(printable(unknown.join(", ")), MAX_QUOTED_CHARS)}. ${choices}`;
	if (known.size === 0) throw new Error(unknown.length > 0 ? notFound : `Give \`names\`. ${choices}`);

	const nowDeclared = toLoad.length > 0 && `Loaded, and now in your tool list: ${toLoad.join(", ")}.`;
	const parts = nonEmpty([
		...(catalogue.mode === "describe" ? tools.map(describeTool) : [nowDeclared]),
		...skills.map(describeSkill),
		declared.length > 0 && `In your tool list already: ${declared.join(", ")}.`,
		unknown.length > 0 && notFound,
	]);
	return { text: parts.join("\n\n"), toLoad };
}
