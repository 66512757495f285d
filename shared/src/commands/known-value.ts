// What a word of a shell command stands for, where that can be known without running the command.
import type { Word, WordPart } from "unbash";

/** A variable that is missing or undefined has an unknown value. */
export type Variables = Map<string, string | undefined>;

function joined(parts: readonly WordPart[], variables: Variables): string | undefined {
	const values = parts.map((part) => valueOfPart(part, variables));
	return values.includes(undefined) ? undefined : values.join("");
}

function valueOfPart(part: WordPart, variables: Variables): string | undefined {
	switch (part.type) {
		case "Literal":
		case "SingleQuoted":
		case "AnsiCQuoted":
			return part.value;
		case "DoubleQuoted":
			return joined(part.parts, variables);
		case "SimpleExpansion":
			return variables.get(part.text.slice(1));
		case "ParameterExpansion":
			return (part.operation ?? part.prefix ?? part.index) ? undefined : variables.get(part.parameter);
		default:
			return undefined;
	}
}

/** Undefined for a word with a glob, a substitution or an unknown variable in it. */
export function knownValue(word: Word, variables: Variables): string | undefined {
	const value = word.parts ? joined(word.parts, variables) : word.value;
	const startsAtHome = /^~(?:\/|$)/.test(word.text);
	return startsAtHome && value !== undefined ? `${variables.get("HOME")}${value.slice(1)}` : value;
}

/** The values of a word's parts, in order, with undefined for each that is unknown. */
function valuesOfParts(word: Word, variables: Variables): (string | undefined)[] {
	const parts = word.parts?.flatMap((part) => (part.type === "DoubleQuoted" ? part.parts : part));
	return parts?.map((part) => valueOfPart(part, variables)) ?? [word.value];
}

/** A word's text up to its first unknown part: `--out=` for `--out="$dir"`. */
export function knownStart(word: Word, variables: Variables): string {
	const values = [...valuesOfParts(word, variables), undefined];
	return values.slice(0, values.indexOf(undefined)).join("");
}

/** The end of a path, after the last folder that is unknown: `src/a.ts` for `"$root/src/a.ts"`. */
export function knownEnding(word: Word, variables: Variables): string | undefined {
	const values = valuesOfParts(word, variables);
	const lastUnknown = values.lastIndexOf(undefined);
	const known = values.slice(lastUnknown + 1).join("");
	const ending = lastUnknown === -1 ? known : /\/(.*)/s.exec(known)?.[1];
	return ending?.replace(/^(?:.*\/)?\.\.?\//s, "") || undefined;
}
