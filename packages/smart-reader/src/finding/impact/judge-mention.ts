// Judges whether a mention (one occurrence of a name) means the target (the symbol whose uses are sought).
// In `job.run()`, `job` is the receiver. The type or module that declares the member `run` is its owner.
import type { Import } from "@pi-lean/core/outline";
import { escapeRegExp } from "es-toolkit/string";
import { type Definition, definitionsAround, isTopLevel, namesOf } from "../facts/definitions.ts";
import { folderOf, isInFolder, withoutEnding } from "../facts/file-kinds.ts";
import type { Source } from "../facts/read-facts.ts";
import { sharesPackage } from "../links/resolve-module.ts";
import { importsByName, type NameInFile, type NameResolver, type Resolution } from "../links/resolve-name.ts";

const MAX_CONSTRUCTION_CHARS = 200;

export interface TargetSymbol {
	file: string;
	/** The qualified name, such as `["Job", "run"]`. A top-level symbol has one name. */
	path: string[];
	/** The aliases found so far, such as `b` after `export { a as b }`. Other files may import the symbol by these. */
	otherNames?: Set<string>;
}

/** A mention means the target (`direct`), may mean it (`possible`), or means an `other` symbol of the same name. */
export type Verdict = "direct" | "possible" | "other";
export type Judge = (mention: Mention) => Verdict;

export interface Mention {
	name: string;
	offset: number;
	/** `["a", "b"]` for `a.b.name`, `[]` for `f().name`, and undefined for a bare `name`. */
	qualifiers?: string[];
	/** If the mention is inside an import statement, all that this statement imports. Otherwise empty. */
	imports: Import[];
}

/** What is known about one file's mentions of a member. */
export interface MemberEvidence {
	/** The member's owner is a type, and not a module or an object. */
	isOfType: boolean;
	/** By offset, for each mention that accesses or declares a member. Absent if the file's types were not read. */
	verdicts?: Map<number, Verdict>;
	isMethod?: boolean;
}

export interface Lookups {
	/** The language family of the target's file, as facts/file-kinds.ts defines it. */
	family: string;
	resolver: NameResolver;
	/** Whether a file is known to have a top-level symbol of this name. */
	defines(place: NameInFile): boolean;
	/** Whether no other file is known to have a top-level symbol with the target's name. */
	isOnlyOne(target: TargetSymbol): boolean;
}

/** Constructors are called by their class's name, as in `new Job()`. */
export const CONSTRUCTOR = /^(?:constructor|__init__|__construct|initialize)$/;

export const nameOf = ({ path }: TargetSymbol): string => path.at(-1) ?? "";
export const ownerOf = ({ path }: TargetSymbol): string => path.at(-2) ?? "";

/** `export default () => …` has no name of its own. Anywhere else, `default` is a name like any other. */
export const isNamelessDefault = ({ path }: TargetSymbol, family: string): boolean =>
	family === "javascript" && path.join() === "default";

/** `a.d.ts` declares the same symbols as `a.js`, and `a.pyi` the same as `a.py`. */
const isSameModule = (a: string, b: string): boolean => a === b || withoutEnding(a) === withoutEnding(b);

const needsNoImport = (path: string, { file }: TargetSymbol, { family }: Lookups): boolean =>
	isSameModule(path, file) || sharesPackage(family, path, file);

const importsName = ({ imports }: Source, name: string): boolean => imports.some(({ as }) => as === name);

const leadsTo = ({ places }: Resolution, { file, path: [outermost] }: TargetSymbol): boolean =>
	places.some(({ path, name }) => name === outermost && isSameModule(path, file));

function judgeResolutions(resolutions: Resolution[], target: TargetSymbol, { defines }: Lookups): Verdict {
	if (resolutions.some((resolution) => leadsTo(resolution, target))) return "direct";
	return resolutions.some(({ places }) => places.some(defines)) ? "other" : "possible";
}

function judgeByImports(mention: Mention, source: Source, target: TargetSymbol, lookups: Lookups): Verdict {
	const { name, qualifiers, imports } = mention;
	const { resolver } = lookups;
	const { path } = source;
	const importsOfName = imports.filter((each) => each.name === name || each.as === name);
	// The defining file may import the name as an alternative, as in `try: from fast import f` with `except: def f()`.
	if (path === target.file && name === nameOf(target) && importsOfName.some(({ as }) => as === name)) return "direct";
	const imported = importsOfName.map((each) => resolver.ofImport(path, each, name));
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

/** Whether the file shares the target's module or package, or imports from the target's file. */
const canSee = ({ path, imports }: Source, target: TargetSymbol, lookups: Lookups): boolean =>
	needsNoImport(path, target, lookups) ||
	imports.some(({ module }) => lookups.resolver.resolve(path, module).some((file) => isSameModule(file, target.file)));

/** In Go, a name that starts in lower case cannot be used outside its package. */
export const isHiddenFrom = (path: string, family: string | undefined, target: TargetSymbol): boolean =>
	family === "go" && /^[a-z_]/.test(nameOf(target)) && !sharesPackage(family, path, target.file);

/** For the target `Job.run`: whether the file contains the word `Job`, and that is not known to be another `Job`. */
function mentionsOwner({ path, text, family }: Source, target: TargetSymbol, lookups: Lookups): boolean {
	const owner = ownerOf(target);
	// A Go file that names the type must import its package, which `canSee` has already checked.
	if (family === "go" || !hasWord(text, owner)) return false;
	const canResolveOwner = importsByName(family) && target.path.length <= 2;
	if (!canResolveOwner) return true;
	// Rust can add members to a type in any file, so the type itself may be defined elsewhere.
	return family === "rust" || judgeResolutions([lookups.resolver.inFile(path, owner)], target, lookups) !== "other";
}

/** Nearly every class has a constructor, so a mention counts only in the owner and in classes that name it as a base. */
function judgeConstructor({ offset, qualifiers }: Mention, { definitions }: Source, owner: string): Verdict {
	const isRelated = ({ kind, label }: Definition) => kind === "type" && hasWord(label, owner);
	return definitionsAround(definitions, offset).some(isRelated) || qualifiers?.at(-1) === owner ? "direct" : "other";
}

/** Guesses whether the receiver is the owner, as in `Job.run`, `self.run` in `Job` or a subclass, or `job: Job`. */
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
	const judgeWithoutTypes = createJudgeWithoutTypes(source, target, lookups);
	if (!evidence) return judgeWithoutTypes;
	const { verdicts, isOfType, isMethod } = evidence;
	const owner = ownerOf(target);
	return (mention) => {
		const { name, offset, imports, qualifiers } = mention;
		const isImported = imports.length > 0 || (!qualifiers && importsName(source, name));
		// JavaScript, Python and Go cannot import a member. Other languages can, as Java does by `import static a.Job.run`,
		// and then the import decides.
		if (isImported && !["javascript", "python", "go"].includes(source.family ?? "")) return judgeWithoutTypes(mention);
		if (isHiddenFrom(source.path, source.family, target)) return "other";
		if (verdicts) {
			// With no verdict, the mention is no member access. It may still mean a field, as in `Job(size=1)`, or a method
			// in its Python class's body, as in `start = run`.
			const isInClassBody =
				definitionsAround(source.definitions, offset)[0]?.path.includes(owner) && source.family === "python";
			return verdicts.get(offset) ?? (isMethod && !qualifiers && !isInClassBody ? "other" : "possible");
		}
		const verdict = judgeWithoutTypes(mention);
		return verdict === "direct" && isOfType && !hasOwnerAsReceiver(mention, source, owner) ? "possible" : verdict;
	};
}

/** Judges by imports where the language has them, and otherwise by what the file can see. */
function createJudgeWithoutTypes(source: Source, target: TargetSymbol, lookups: Lookups): Judge {
	const { family, definitions, language } = source;
	if (target.path.length === 1 && (importsByName(family) || family === "go"))
		return (mention) => judgeByImports(mention, source, target, lookups);

	const owner = target.path.at(-2);
	const name = nameOf(target);
	if (isHiddenFrom(source.path, family, target)) return () => "other";
	if (CONSTRUCTOR.test(name) && owner !== undefined) return (mention) => judgeConstructor(mention, source, owner);
	const canReachTarget =
		canSee(source, target, lookups) ||
		(owner === undefined ? lookups.isOnlyOne(target) : mentionsOwner(source, target, lookups));
	if (!canReachTarget) return () => "possible";
	// In C, a name after `.` or `->` is a field, and so not the top-level symbol.
	if (owner === undefined) return ({ qualifiers }) => (qualifiers && family === "c" ? "possible" : "direct");
	const otherOwners = new Set(definitions.filter(({ path }) => path.at(-1) === name).map(({ path }) => path.at(-2)));
	otherOwners.delete(owner);
	return ({ qualifiers, offset, imports }) => {
		const around = definitionsAround(definitions, offset);
		const isOfEnclosingType = !qualifiers || language?.references.self.includes(qualifiers.at(-1) ?? "");
		// `this.run` in another type that declares `run` may mean an override of the target, so it is still shown.
		if (isOfEnclosingType && around.some(({ path }) => path.length > 1 && otherOwners.has(path.at(-2))))
			return "possible";
		const isInOwner = around.some(({ kind, path }) => kind === "module" && path.at(-1) === owner);
		const isInTarget = around[0]?.path.at(-2) === owner && around[0].path.at(-1) === name;
		const canBeBare = language?.references.implicitSelf || isInOwner || isInTarget;
		return qualifiers || canBeBare || imports.length > 0 ? "direct" : "possible";
	};
}

function hasWord(text: string, word: string): boolean {
	for (let at = text.indexOf(word); at !== -1; at = text.indexOf(word, at + 1))
		if (!/\w/.test(text.charAt(at - 1) + text.charAt(at + word.length))) return true;
	return false;
}

/** A quick filter for a top-level target: false only if the file's imports rule out a use. */
export function mayImport(path: string, target: TargetSymbol, lookups: Lookups): boolean {
	const { family, resolver } = lookups;
	// Only these three must import all that they use. Rust, for example, can write `crate::a::name` anywhere.
	if (!["javascript", "python", "go"].includes(family) || needsNoImport(path, target, lookups)) return true;
	const name = nameOf(target);
	// In Python, `import a` also gives `a.b.name`.
	const isPackageAbove = (module: string) =>
		family === "python" && module.endsWith("__init__.py") && isInFolder(target.file, folderOf(module));
	return resolver.importsOf(path).some((each) => {
		const resolution = resolver.ofImport(path, each, name);
		const { modules } = resolution;
		return (
			leadsTo(resolution, target) || modules.some(isPackageAbove) || leadsTo(resolver.inModule(modules, name), target)
		);
	});
}

/** The file's aliases for the target, such as `b` in `import { a as b }`. */
export function aliasesIn(source: Source, target: TargetSymbol, { resolver }: Lookups): string[] {
	const renaming = source.imports.filter(({ kind, name, as }) => kind === "name" && name !== as);
	const isTarget = (each: Import) =>
		target.path.length === 1 && importsByName(source.family)
			? leadsTo(resolver.ofImport(source.path, each, nameOf(target)), target)
			: each.name === nameOf(target) && (!importsByName(source.family) || source.family === "rust");
	return renaming.filter(isTarget).flatMap(({ as }) => as || []);
}
