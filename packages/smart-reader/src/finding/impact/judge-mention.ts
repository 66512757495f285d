// Whether a name in a file means the definition, judged by the file's imports and by what is known of its receiver.
import type { Import } from "@pi-lean/core/outline";
import { escapeRegExp } from "es-toolkit/string";
import { type Definition, definitionsAround, isTopLevel, namesOf } from "../facts/definitions.ts";
import { folderOf, isInFolder, withoutEnding } from "../facts/file-kinds.ts";
import type { Source } from "../facts/read-facts.ts";
import { sharesPackage } from "../links/resolve-module.ts";
import { importsByName, type NameInFile, type NameResolver, type Resolution } from "../links/resolve-name.ts";

const MAX_CONSTRUCTION_CHARS = 200;

/** A symbol whose uses are sought. */
export interface TargetSymbol {
	file: string;
	/** The names from the outermost owner down to the symbol. */
	path: string[];
	/** The names that it has been seen to go by in other files, and that still others may take from those. */
	otherNames?: Set<string>;
}

/** A mention means the target (`direct`), may mean it (`possible`), or means an `other` symbol of the same name. */
export type Verdict = "direct" | "possible" | "other";
export type Judge = (mention: Mention) => Verdict;

export interface Mention {
	name: string;
	offset: number;
	/** The names before it in `a.b.name`. Empty after anything else that has members, and absent for a name by itself. */
	qualifiers?: string[];
	/** The imports of the statement that the mention stands in. */
	imports: Import[];
}

/** What is known about one file's mentions of a member. */
export interface MemberEvidence {
	/** Its owner is a type, and not a module or an object. */
	isOfType: boolean;
	/** By offset, for each mention that is of some member. Absent if the file's types were not read. */
	verdicts?: Map<number, Verdict>;
	isMethod?: boolean;
}

export interface Lookups {
	/** That of the target's file. */
	family: string;
	resolver: NameResolver;
	/** Whether a file is known to have a top-level symbol of this name. */
	defines(place: NameInFile): boolean;
	/** No other file is known to have a top-level symbol of its name. */
	isOnlyOne(target: TargetSymbol): boolean;
}

/** These are called by their class's name. */
export const CONSTRUCTOR = /^(?:constructor|__init__|__construct|initialize)$/;

export const nameOf = ({ path }: TargetSymbol): string => path.at(-1) ?? "";
export const ownerOf = ({ path }: TargetSymbol): string => path.at(-2) ?? "";

/** `export default () => …` has no name of its own. Anywhere else, `default` is a name like any other. */
export const isNamelessDefault = ({ path }: TargetSymbol, family: string): boolean =>
	family === "javascript" && path.join() === "default";

/** Declarations such as `a.d.ts` and `a.pyi` are of the same symbols as their file's. */
const isSameModule = (a: string, b: string): boolean => a === b || withoutEnding(a) === withoutEnding(b);

const needsNoImport = (path: string, { file }: TargetSymbol, { family }: Lookups): boolean =>
	isSameModule(path, file) || sharesPackage(family, path, file);

const importsName = ({ imports }: Source, name: string): boolean => imports.some(({ as }) => as === name);

const reaches = ({ places }: Resolution, { file, path: [outermost] }: TargetSymbol): boolean =>
	places.some(({ path, name }) => name === outermost && isSameModule(path, file));

function judgeResolutions(resolutions: Resolution[], target: TargetSymbol, { defines }: Lookups): Verdict {
	if (resolutions.some((resolution) => reaches(resolution, target))) return "direct";
	return resolutions.some(({ places }) => places.some(defines)) ? "other" : "possible";
}

function judgeByImports(mention: Mention, source: Source, target: TargetSymbol, lookups: Lookups): Verdict {
	const { name, qualifiers, imports } = mention;
	const { resolver } = lookups;
	const { path } = source;
	const taking = imports.filter((each) => each.name === name || each.as === name);
	// The defining file also imports the name as a stand-in, as one branch of a `try` or a `#[cfg]` does.
	if (path === target.file && name === nameOf(target) && taking.some(({ as }) => as === name)) return "direct";
	const imported = taking.map((each) => resolver.ofImport(path, each, name));
	if (imported.length > 0) return judgeResolutions(imported, target, lookups);
	if (qualifiers) {
		const module = qualifiers.length > 0 ? resolver.moduleNamed(path, qualifiers) : [];
		const isExportOfTarget = path === target.file && qualifiers.at(-1) === "exports";
		return isExportOfTarget ? "direct" : judgeResolutions([resolver.inModule(module, name)], target, lookups);
	}
	if (name === nameOf(target) && needsNoImport(path, target, lookups)) return "direct";
	const resolution = resolver.inFile(path, name);
	const isDefinedHere = source.definitions.some((each) => isTopLevel(each) && namesOf(each).includes(name));
	const isShadowed =
		isDefinedHere && !importsName(source, name) && resolution.places.every((each) => each.name === name);
	return isShadowed ? "other" : judgeResolutions([resolution], target, lookups);
}

/** Whether the file can see the target's file, or imports something from it. */
const canSee = ({ path, imports }: Source, target: TargetSymbol, lookups: Lookups): boolean =>
	needsNoImport(path, target, lookups) ||
	imports.some(({ module }) => lookups.resolver.resolve(path, module).some((file) => isSameModule(file, target.file)));

/** In Go, a name that starts in lower case cannot be used outside its package. */
export const isHiddenFrom = (path: string, family: string | undefined, target: TargetSymbol): boolean =>
	family === "go" && /^[a-z_]/.test(nameOf(target)) && !sharesPackage(family, path, target.file);

/** Whether the file has the name of the member's type, and not as that of another type. */
function namesOwner({ path, text, family }: Source, target: TargetSymbol, lookups: Lookups): boolean {
	const owner = ownerOf(target);
	// A Go file that names the type imports its package, and so is in reach already.
	if (family === "go" || !hasWord(text, owner)) return false;
	if (!importsByName(family) || target.path.length > 2) return true;
	// Rust can add members to a type in any file, so the type itself may be defined elsewhere.
	return family === "rust" || judgeResolutions([lookups.resolver.inFile(path, owner)], target, lookups) !== "other";
}

/** Nearly every class has a constructor, so a mention counts only in the owner and in classes that name it as a base. */
function judgeConstructor({ offset, qualifiers }: Mention, { definitions }: Source, owner: string): Verdict {
	const isRelated = ({ kind, label }: Definition) => kind === "type" && hasWord(label, owner);
	return definitionsAround(definitions, offset).some(isRelated) || qualifiers?.at(-1) === owner ? "direct" : "other";
}

/** Without types: is the receiver the owner, `self` in the owner or a subclass, or declared with the owner's name? */
function hasOwnerAsReceiver({ qualifiers, offset }: Mention, { definitions, language, text }: Source, owner: string) {
	const receiver = qualifiers?.at(-1)?.replace(/^\$/, "");
	const selves = [...(language?.references.self ?? []), "super", "parent"];
	if (!qualifiers || selves.some((self) => self.replace(/^\$/, "") === receiver))
		return definitionsAround(definitions, offset).some(
			({ kind, path, label }) => path.at(-2) === owner || (kind !== "function" && hasWord(label, owner)),
		);
	const type = escapeRegExp(owner);
	// As in `new Job(1).run` or `Job.new(1).run`.
	const justConstructed = new RegExp(String.raw`\b${type}(?:\.new)?\([^()]*\)\)?\W{1,3}$`);
	if (!receiver) return justConstructed.test(text.slice(Math.max(0, offset - MAX_CONSTRUCTION_CHARS), offset));
	const variable = escapeRegExp(receiver);
	// As in `Job<T> *job`, and in `job: Job` or `job = new app.Job`.
	const typeFirst = String.raw`\b${type}(?:<[^<>\n]{0,80}>|>)?[ *&?]{1,4}\$?${variable}\b`;
	const nameFirst = String.raw`\b${variable} ?[:=] ?(?:new |const |[&*?]){0,3}(?:\w{1,80}(?:::|\.|\\)){0,8}${type}\b`;
	return receiver === owner || new RegExp(`${typeFirst}|${nameFirst}`).test(text);
}

/** Returns the judge of one file's mentions of one symbol. */
export function createJudge(source: Source, target: TargetSymbol, lookups: Lookups, evidence?: MemberEvidence): Judge {
	const byName = createNameJudge(source, target, lookups);
	if (!evidence) return byName;
	const { verdicts, isOfType, isMethod } = evidence;
	const owner = ownerOf(target);
	return (mention) => {
		const { name, offset, imports, qualifiers } = mention;
		const isImported = imports.length > 0 || (!qualifiers && importsName(source, name));
		// In the other languages, a member cannot be imported by itself.
		if (isImported && !["javascript", "python", "go"].includes(source.family ?? "")) return byName(mention);
		if (isHiddenFrom(source.path, source.family, target)) return "other";
		if (verdicts) {
			// A name that is no member may still be a field's keyword argument, or a method that its class's body names.
			const isInClassBody =
				definitionsAround(source.definitions, offset)[0]?.path.includes(owner) && source.family === "python";
			return verdicts.get(offset) ?? (isMethod && !qualifiers && !isInClassBody ? "other" : "possible");
		}
		const verdict = byName(mention);
		return verdict === "direct" && isOfType && !hasOwnerAsReceiver(mention, source, owner) ? "possible" : verdict;
	};
}

/** Judges without types: by imports where the language has them, and otherwise by what the file can see. */
function createNameJudge(source: Source, target: TargetSymbol, lookups: Lookups): Judge {
	const { family, definitions, language } = source;
	if (target.path.length === 1 && (importsByName(family) || family === "go"))
		return (mention) => judgeByImports(mention, source, target, lookups);

	const owner = target.path.at(-2);
	const name = nameOf(target);
	if (isHiddenFrom(source.path, family, target)) return () => "other";
	if (CONSTRUCTOR.test(name) && owner !== undefined) return (mention) => judgeConstructor(mention, source, owner);
	const isLinked =
		canSee(source, target, lookups) ||
		(owner === undefined ? lookups.isOnlyOne(target) : namesOwner(source, target, lookups));
	if (!isLinked) return () => "possible";
	// In C, a name after `.` or `->` is a field, and so not the top-level symbol.
	if (owner === undefined) return ({ qualifiers }) => (qualifiers && family === "c" ? "possible" : "direct");
	const otherOwners = new Set(definitions.filter(({ path }) => path.at(-1) === name).map(({ path }) => path.at(-2)));
	otherOwners.delete(owner);
	return ({ qualifiers, offset, imports }) => {
		const around = definitionsAround(definitions, offset);
		const isOfEnclosingType = !qualifiers || language?.references.self.includes(qualifiers.at(-1) ?? "");
		// A namesake in another type may override it, so it is still shown.
		if (isOfEnclosingType && around.some(({ path }) => path.length > 1 && otherOwners.has(path.at(-2))))
			return "possible";
		const isInOwner = around.some(({ kind, path }) => kind === "module" && path.at(-1) === owner);
		const isInTarget = around[0]?.path.at(-2) === owner && around[0].path.at(-1) === name;
		// Whether the name can mean the member with no receiver before it.
		const canBeBare = language?.references.implicitSelf || isInOwner || isInTarget;
		return qualifiers || canBeBare || imports.length > 0 ? "direct" : "possible";
	};
}

function hasWord(text: string, word: string): boolean {
	for (let at = text.indexOf(word); at !== -1; at = text.indexOf(word, at + 1))
		if (!/\w/.test(text.charAt(at - 1) + text.charAt(at + word.length))) return true;
	return false;
}

/** A quick test, by imports alone, that passes every file in which a top-level symbol could be judged as meant. */
export function mayImport(path: string, target: TargetSymbol, lookups: Lookups): boolean {
	const { family, resolver } = lookups;
	// In the other languages, Rust included, code can use a name that it does not import.
	if (!["javascript", "python", "go"].includes(family) || needsNoImport(path, target, lookups)) return true;
	const name = nameOf(target);
	// In Python, `import a` also gives `a.b.name`.
	const isPackageAbove = (module: string) =>
		family === "python" && module.endsWith("__init__.py") && isInFolder(target.file, folderOf(module));
	return resolver.importsOf(path).some((each) => {
		const resolution = resolver.ofImport(path, each, name);
		const { modules } = resolution;
		return (
			reaches(resolution, target) || modules.some(isPackageAbove) || reaches(resolver.inModule(modules, name), target)
		);
	});
}

/** The other names that a file gives to the symbol. */
export function aliasesIn(source: Source, target: TargetSymbol, { resolver }: Lookups): string[] {
	const renaming = source.imports.filter(({ kind, name, as }) => kind === "name" && name !== as);
	const isTarget = (each: Import) =>
		target.path.length === 1 && importsByName(source.family)
			? reaches(resolver.ofImport(source.path, each, ""), target)
			: each.name === nameOf(target) && (!importsByName(source.family) || source.family === "rust");
	return renaming.filter(isTarget).flatMap(({ as }) => as || []);
}
