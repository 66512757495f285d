/** One thing that a file imports, or exports under another name. */
export interface Import {
	/** Whether this imports one `name`, the `module` itself under a name, or `all` the module's names. */
	kind: "name" | "module" | "all";
	/** The module as it is written. Empty where a file renames something of its own, as in `export { a as b }`. */
	module: string;
	/** For the kind `name`, the name in the module. */
	name?: string;
	/** The local name, which is also the name of a re-export. Absent for `all`, and "" in `require("a").b()`. */
	as?: string;
	/** The offsets of the statement. */
	from: number;
	to: number;
}

export type Binding = Omit<Import, "from" | "to">;

/** One syntax of import statement. `read` turns the pattern's capture groups into what the statement imports. */
export interface ImportForm {
	/** The repetitions must be bounded, so that no text makes the pattern slow. */
	pattern: RegExp;
	read(groups: (string | undefined)[], namedGroups: Record<string, string | undefined>): Binding[];
}

export const named = (module: string, name: string, as = name): Binding => ({ kind: "name", module, name, as });

export const wholeModule = (module: string, as: string): Binding => ({ kind: "module", module, as });

export const allOf = (module: string): Binding => ({ kind: "all", module });

const COMMENT = /\/\/[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|#[^\n]*/g;

export const withoutComments = (list: string): string => list.replace(COMMENT, " ");

/** The names in a list such as `a, type b, c as d` or `a: b = 1`. */
export const namesInList = (module: string, list: string): Binding[] =>
	withoutComments(list)
		.split(",")
		.flatMap((item) => {
			const words = item.split("=", 1)[0]?.match(/[\p{ID_Continue}$]+/gu) ?? [];
			// `type a` and `type a as b` have an even number of words. In `type` and `type as b`, `type` is the name.
			const hasTypeKeyword = words[0] === "type" && words.length % 2 === 0;
			const [name, ...rest] = hasTypeKeyword ? words.slice(1) : words;
			return name ? named(module, name, rest.at(-1)) : [];
		});
