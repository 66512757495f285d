// Whether a name in a file means the definition, judged by the file's imports and not by types.
import { definesAtTopLevel, definitionsAround } from "../facts/definitions.ts";
import { folderOf, isInFolder, withoutEnding } from "../facts/file-kinds.ts";
import type { Import } from "../facts/imports/import.ts";
import type { Source } from "../facts/read-facts.ts";
import { sharesPackage } from "../links/resolve-module.ts";
import { type Follower, importsByName, type Place, type Trail } from "../links/resolve-name.ts";

/** A symbol whose uses are sought. */
export interface Sought {
	file: string;
	path: string[];
	/** The names that it has been seen to go by in other files, and that still others may take from those. */
	otherNames?: Set<string>;
}

/** It `means` the symbol, `may` mean it, or means an `other` symbol of the same name. */
export type Verdict = "means" | "may" | "other";

export interface Mention {
	name: string;
	offset: number;
	/** The names before it in `a.b.name`. Empty after anything else that has members, and absent for a name by itself. */
	qualifiers?: string[];
	/** Those of the statement that it stands in. */
	imports: Import[];
}

export interface Judging {
	follower: Follower;
	/** Whether a file is known to have a top-level symbol of this name. */
	defines(place: Place): boolean;
	/** No other file is known to have a top-level symbol of its name. */
	isOnlyOne(sought: Sought): boolean;
}

/** These are called by their class's name. */
export const CONSTRUCTOR = /^(?:constructor|__init__|__construct|initialize)$/;

export const nameOf = ({ path }: Sought): string => path.at(-1) ?? "";

/** `export default () => …` has no name of its own. Anywhere else, `default` is a name like any other. */
export const isNamelessDefault = ({ path }: Sought, family: string): boolean =>
	family === "javascript" && path.join() === "default";

/** Declarations such as `a.d.ts` and `a.pyi` are of the same symbols as their file's. */
const isSameModule = (a: string, b: string): boolean => a === b || withoutEnding(a) === withoutEnding(b);

const reaches = ({ places }: Trail, { file, path: [outermost] }: Sought): boolean =>
	places.some(({ path, name }) => name === outermost && isSameModule(path, file));

function verdictOnTrails(trails: Trail[], sought: Sought, { defines }: Judging): Verdict {
	if (trails.some((trail) => reaches(trail, sought))) return "means";
	return trails.some(({ places }) => places.some(defines)) ? "other" : "may";
}

function judgeByImports(
	{ name, qualifiers, imports }: Mention,
	source: Source,
	sought: Sought,
	judging: Judging,
): Verdict {
	const { follower } = judging;
	const { path, family } = source;
	const taking = imports.filter((each) => each.name === name || each.as === name);
	// Its own file takes a stand-in for it, as one branch of a `try` or a `#[cfg]` does.
	if (path === sought.file && name === nameOf(sought) && taking.some(({ as }) => as === name)) return "means";
	if (taking.length > 0)
		return verdictOnTrails(
			taking.map((each) => follower.ofImport(path, each, name)),
			sought,
			judging,
		);
	if (qualifiers) {
		const module = qualifiers.length > 0 ? follower.moduleNamed(path, qualifiers) : [];
		const isOwnExport = path === sought.file && qualifiers.at(-1) === "exports";
		return isOwnExport ? "means" : verdictOnTrails([follower.inModule(module, name)], sought, judging);
	}
	if (name === nameOf(sought) && (isSameModule(path, sought.file) || sharesPackage(family, path, sought.file)))
		return "means";
	const trail = follower.inFile(path, name);
	const isShadowed = definesAtTopLevel(source.definitions, name) && !source.imports.some(({ as }) => as === name);
	return isShadowed && trail.places.every((place) => place.name === name)
		? "other"
		: verdictOnTrails([trail], sought, judging);
}

/** Whether the file can see the definition's, or has something from it. */
function isInReach({ path, family, imports }: Source, sought: Sought, { follower }: Judging): boolean {
	if (isSameModule(path, sought.file) || sharesPackage(family, path, sought.file)) return true;
	return imports.some(({ module }) => follower.resolve(path, module).some((file) => isSameModule(file, sought.file)));
}

/** In Go, a name that starts in lower case cannot be used outside its package. */
export const isHiddenFrom = (path: string, family: string | undefined, sought: Sought): boolean =>
	family === "go" && /^[a-z_]/.test(nameOf(sought)) && !sharesPackage(family, path, sought.file);

/** Whether the file has the name of the member's type, and not as that of another type. */
function namesOwner({ path, text, family }: Source, sought: Sought, judging: Judging): boolean {
	const owner = sought.path.at(-2) ?? "";
	// A Go file that names the type imports its package, and so is in reach already.
	if (family === "go" || !hasWord(text, owner)) return false;
	if (!importsByName(family) || sought.path.length > 2) return true;
	// Rust can add members to a type in any file, so the type itself may be defined elsewhere.
	return family === "rust" || verdictOnTrails([judging.follower.inFile(path, owner)], sought, judging) !== "other";
}

/** Nearly every class has one, so it counts only in its own class and in those that name that class as their base. */
function judgeConstructor({ offset, qualifiers }: Mention, { definitions }: Source, { path }: Sought): Verdict {
	const owner = path.at(-2) ?? "";
	const isRelated = definitionsAround(definitions, offset).some(
		({ kind, label }) => kind === "type" && hasWord(label, owner),
	);
	return isRelated || qualifiers?.at(-1) === owner ? "means" : "other";
}

/** Returns the judge of one file's mentions of one symbol. */
export function createJudge(source: Source, sought: Sought, judging: Judging): (mention: Mention) => Verdict {
	const { family, definitions, language } = source;
	if (sought.path.length === 1 && (importsByName(family) || family === "go"))
		return (mention) => judgeByImports(mention, source, sought, judging);

	const owner = sought.path.at(-2);
	const name = nameOf(sought);
	if (isHiddenFrom(source.path, family, sought)) return () => "other";
	if (CONSTRUCTOR.test(name) && owner !== undefined) return (mention) => judgeConstructor(mention, source, sought);
	const isLinked =
		isInReach(source, sought, judging) ||
		(owner === undefined ? judging.isOnlyOne(sought) : namesOwner(source, sought, judging));
	if (!isLinked) return () => "may";
	if (owner === undefined) return ({ qualifiers }) => (qualifiers && family === "c" ? "may" : "means");
	const otherOwners = new Set(definitions.filter(({ path }) => path.at(-1) === name).map(({ path }) => path.at(-2)));
	otherOwners.delete(owner);
	return ({ qualifiers, offset, imports }) => {
		const around = definitionsAround(definitions, offset);
		const isOfOwnType = !qualifiers || language?.references.self.includes(qualifiers.at(-1) ?? "");
		// A namesake in another type may override it, so it is still shown.
		if (isOfOwnType && around.some(({ path }) => path.length > 1 && otherOwners.has(path.at(-2)))) return "may";
		const isInOwner = around.some(({ kind, path }) => kind === "module" && path.at(-1) === owner);
		const canBeBare =
			language?.references.implicitSelf || isInOwner || around[0]?.path.slice(-2).join() === `${owner},${name}`;
		return qualifiers || canBeBare || imports.length > 0 ? "means" : "may";
	};
}

function hasWord(text: string, word: string): boolean {
	for (let at = text.indexOf(word); at !== -1; at = text.indexOf(word, at + 1))
		if (!/\w/.test(text.charAt(at - 1) + text.charAt(at + word.length))) return true;
	return false;
}

/** A quick test, by imports alone, that passes every file in which a top-level symbol could be judged as meant. */
export function mayReach(path: string, family: string, sought: Sought, { follower }: Judging): boolean {
	if (!(importsByName(family) || family === "go") || family === "rust") return true;
	if (isSameModule(path, sought.file) || sharesPackage(family, path, sought.file)) return true;
	const name = nameOf(sought);
	return follower.importsOf(path).some((each) => {
		const trail = follower.ofImport(path, each, name);
		if (reaches(trail, sought)) return true;
		const isAbove = (module: string) =>
			family === "python" && module.endsWith("__init__.py") && isInFolder(sought.file, folderOf(module));
		return (
			trail.modules.some(isAbove) ||
			(trail.modules.length > 0 && reaches(follower.inModule(trail.modules, name), sought))
		);
	});
}

/** The other names that a file gives to the symbol. */
export function aliasesIn(source: Source, sought: Sought, { follower }: Judging): string[] {
	const renaming = source.imports.filter(({ takes, name, as }) => takes === "name" && name !== as);
	const isIt = (each: Import) =>
		sought.path.length === 1 && importsByName(source.family)
			? reaches(follower.ofImport(source.path, each, ""), sought)
			: each.name === nameOf(sought) && (!importsByName(source.family) || source.family === "rust");
	return renaming.filter(isIt).flatMap(({ as }) => as || []);
}
