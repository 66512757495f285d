// The results of type inference. evaluate.ts gives an expression a list of values, one for each type that it may have.
import type { FileTypes, Term } from "@pi-lean/core/outline";

export interface TypedFile extends FileTypes {
	path: string;
}

/** What each type parameter stands for. */
export type TypeArguments = ReadonlyMap<Term, Value[]>;

/** A type, a function or a type parameter that a file of the repository declares. */
export interface Declared {
	kind: "type" | "function" | "typeParameter";
	file: TypedFile;
	term: Term;
	typeArguments: TypeArguments;
}

/** A type of the language or of a dependency, of which only the name and the type arguments are known. */
export interface External {
	kind: "external";
	name: string;
	args: Value[][];
}

export interface ExternalMethod {
	kind: "externalMethod";
	of: External;
	name: string;
}

export type Value =
	| Declared
	| External
	| ExternalMethod
	| { kind: "module"; files: string[] }
	/** The function that an external method takes, such as the one given to `forEach`. */
	| { kind: "callback"; parameters: Value[][] }
	| { kind: "unknown" };

export const UNKNOWN: Value[] = [{ kind: "unknown" }];
export const NO_TYPE_ARGUMENTS: TypeArguments = new Map();

export const external = (name: string, ...args: Value[][]): Value[] => [{ kind: "external", name, args }];

/** Identifies a type by its file and offset, since each parse of the file makes new term objects. */
export const identityOf = ({ file, term }: Declared): string => `${file.path}:${term.offset}`;

/** `flatMap` for an asynchronous function, one item after the other. */
export async function collect<Item, Result>(items: Item[], resultsOf: (item: Item) => Promise<Result[]> | Result[]) {
	const results: Result[] = [];
	for (const item of items) results.push(...(await resultsOf(item)));
	return results;
}
