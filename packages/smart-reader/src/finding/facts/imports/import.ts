/** One thing that a file takes from a module, or offers under another name. */
export interface Import {
	/** It takes one `name`, the `module` itself under a name, or `all` the module's names. */
	takes: "name" | "module" | "all";
	/** As it is written. Empty where a file renames something of its own, as in `export { a as b }`. */
	module: string;
	/** What it is called in the module, if it takes a name. */
	name?: string;
	/** What it is called here, and to whoever imports it from here. */
	as?: string;
	/** The offsets of the statement. */
	from: number;
	to: number;
}

export type Binding = Omit<Import, "from" | "to">;

/** A form of statement. `read` is given the pattern's groups. */
export interface ImportForm {
	/** Its repetitions are bounded, so that no text makes it slow. */
	pattern: RegExp;
	read(groups: (string | undefined)[]): Binding[];
}

export const named = (module: string, name: string, as = name): Binding => ({ takes: "name", module, name, as });

export const wholeModule = (module: string, as: string): Binding => ({ takes: "module", module, as });

export const allOf = (module: string): Binding => ({ takes: "all", module });

const COMMENT = /\/\/[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|#[^\n]*/g;

export const withoutComments = (list: string): string => list.replace(COMMENT, " ");

/** The names in a list such as `a, type b, c as d` or `a: b = 1`. */
export const namesInList = (module: string, list: string): Binding[] =>
	withoutComments(list)
		.split(",")
		.flatMap((item) => {
			const words = item.split("=", 1)[0]?.match(/[\p{ID_Continue}$]+/gu) ?? [];
			const [name, ...rest] = words[0] === "type" && words.length % 2 === 0 ? words.slice(1) : words;
			return name ? named(module, name, rest.at(-1)) : [];
		});
