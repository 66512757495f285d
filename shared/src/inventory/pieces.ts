// Cuts a prompt into pieces, each caused by one owner such as a tool or a skill, so that tokens can be charged to it.
import type { BuildSystemPromptOptions, Skill } from "@earendil-works/pi-coding-agent";
import { type Prompt, schemaText } from "./prompt.ts";
import { SKILL_ENTRY, skillEntry } from "./skill-entries.ts";

export interface Piece {
	/**
	 * `section` is the text that remains of a section once the other owners' pieces are cut out. `superseded` is old text
	 * that is still sent.
	 */
	owner: "tool" | "skill" | "context" | "namespace" | "section" | "superseded";
	/** A skill's or context file's path, and otherwise a name. */
	key: string;
	text: string;
	/** The section of the prompt that holds the piece. A tool's schema is in no section. */
	section?: string;
}

/** Whether the piece is a tool's declaration, which is sent beside the prompt. */
export const isSchema = ({ owner, section }: Piece): boolean => owner === "tool" && section === undefined;

// Where a pattern has a capture group, the group is the piece's key. The first matches one file such as AGENTS.md.
const CONTEXT_FILE =
	/<project_instructions path="([^\n]*)">\n.*?\n<\/project_instructions>(?=\n\n<project_instructions |\n<\/project_context>$)/gs;
/** In codemode's section: a heading with a tool's name, down to the end of the tool's TypeScript declaration. */
const SCRIPT_TOOL = /^### `([^`\n]+)`.*?\ncodemode tool declaration:\n```ts\n.*?\n```\n/gms;
const SCRIPT_TOOL_NAMES = /(?<=^Tools scripts can call: ).*/m;
/** An item of a list, with the lines that continue it. */
const LIST_LINE = /^- .*\n(?:(?!- |<\/|\n).*\n)*/gm;
/** Such as `- mcp__docs: 2 tools`. */
const NAMESPACE_LINE = /^- ([\w-]+)(?:[ :].*)?\n/gm;

/**
 * `options` tell which tool each line of the `current` prompt belongs to. When `prompt` is an earlier one, it may hold
 * lines whose tool has since gone. Each such line becomes a `superseded` piece, so that the prompt is cut the same way
 * as when it was sent.
 */
export function piecesOf(prompt: Prompt, options: BuildSystemPromptOptions, current = prompt): Piece[] {
	const { sections, tools, superseded } = prompt;
	const pieces: Piece[] = [
		...tools.map((tool): Piece => ({ owner: "tool", key: tool.name, text: schemaText(tool) })),
		...superseded.map((text): Piece => ({ owner: "superseded", key: "", text })),
	];
	/** Returns an empty string, so that as a replacement it cuts the piece out of its section. */
	function addPiece(owner: Piece["owner"], key: string, text: string): string {
		pieces.push({ owner, key, text });
		return "";
	}
	const extractMatches = (section: string, pattern: RegExp, owner: Piece["owner"], keyOf = (key: string) => key) =>
		section.replace(pattern, (text: string, key: string) => addPiece(owner, keyOf(key), text));
	/** pi prints a line only once even if two tools supply it, so it is charged to the first. */
	function extractToolLines(section: string, linesOf: (name: string) => string[]): string {
		let rest = section;
		for (const { name } of tools)
			for (const line of linesOf(name))
				rest = rest.replace(`\n- ${line}\n`, () => `\n${addPiece("tool", name, `- ${line}\n`)}`);
		return rest;
	}

	const extractSupersededLines = (name: string, section: string) =>
		section.replace(LIST_LINE, (line) =>
			current.sections[name]?.includes(line) ? line : addPiece("superseded", "", line),
		);
	const snippetOf = (name: string) => [`${name}: ${options.toolSnippets?.[name]}`];
	const rulesOf = (name: string) => options.toolGuidelines?.[name]?.map((rule) => rule.trim()) ?? [];

	const extractorBySection: Record<string, (section: string) => string> = {
		tools: (section) => extractSupersededLines("tools", extractToolLines(section, snippetOf)),
		rules: (section) => extractSupersededLines("rules", extractToolLines(section, rulesOf)),
		project_context: (section) => extractMatches(section, CONTEXT_FILE, "context"),
		skills(section) {
			const locationOf = (skill: Skill) => /<location>.*<\/location>/s.exec(skillEntry(skill))?.[0];
			const paths = new Map(options.skills?.map((skill) => [locationOf(skill), skill.filePath]));
			return extractMatches(section, SKILL_ENTRY, "skill", (location) => paths.get(location) ?? location);
		},
		codemode: (section) =>
			extractMatches(extractMatches(section, SCRIPT_TOOL, "tool"), NAMESPACE_LINE, "namespace").replace(
				SCRIPT_TOOL_NAMES,
				(names) => extractMatches(names, /([\w$-]+)(?:, |$)/g, "tool"),
			),
		mcp_servers: (section) => extractMatches(section, NAMESPACE_LINE, "namespace"),
	};
	for (const [name, section] of Object.entries(sections)) {
		const firstOfSection = pieces.length;
		const extract = Object.hasOwn(extractorBySection, name) ? extractorBySection[name] : undefined;
		if (section) addPiece("section", name, extract?.(section) || section);
		for (const piece of pieces.slice(firstOfSection)) piece.section = name;
	}
	return pieces;
}
