// From a name that files import to its definition.
import { componentNameOf } from "@pi-lean/core/outline";
import { getOrInsert } from "@pi-lean/core/text";
import { wasSeen } from "../collections.ts";
import { type Definition, findDefinitions, parentOf } from "../facts/definitions.ts";
import { familyOfPath, withoutEnding } from "../facts/file-kinds.ts";
import { scanText } from "../facts/read-facts.ts";
import { sharesPackage } from "../links/resolve-module.ts";
import { createNameResolver, type NameResolver, type Resolution } from "../links/resolve-name.ts";
import { patternOf } from "../repository/find-files.ts";
import type { QuestionContext } from "../repository/question.ts";
import { textAsDelivered, textOnDisk } from "../repository/repository.ts";
import { openSource } from "../repository/sources.ts";

export interface Candidate {
	file: string;
	definition: Definition;
}

interface Followed {
	candidates: Candidate[];
	/** A file that takes the name from a module outside the repository. */
	outside?: { file: string; module: string };
}

/** `name` may be qualified: for `Store.get` or `nx.path`, the import of `Store` or `nx` is followed first. */
export async function followImport(context: QuestionContext, importers: string[], name: string): Promise<Followed> {
	const { repository, policy } = context;
	const followed: Followed = { candidates: [] };
	const resolvers = new Map<string, NameResolver>();
	const tried = new Set<string>();

	/** `rest` is the parts of the name that are still to be resolved: `["get"]` once `Store` has been. */
	async function collect(resolver: NameResolver, { places, modules }: Resolution, rest: string[]): Promise<void> {
		for (const { path, name: nameThere } of places) {
			if (wasSeen(tried, [path, nameThere, ...rest].join("\0"))) continue;
			// A file that `read` refused earlier is opened too, in case `read` allows it now.
			const text = textOnDisk(repository, path);
			if (!text || (componentNameOf(path) !== nameThere && !patternOf([nameThere]).test(text))) continue;
			const { definitions = [] } = (await openSource(context, path)) ?? {};
			// Only a top-level symbol can be imported, and not a member that has the same name. Java imports members too.
			const isImportable = (definition: Definition) => {
				if (definition.isLocal && rest.length === 0) return false;
				const parent = parentOf(definitions, definition);
				return definition.path[0] === nameThere || !parent || parent.kind === "module" || familyOfPath(path) === "java";
			};
			for (const definition of findDefinitions(definitions, [nameThere, ...rest].join(".")).filter(isImportable))
				followed.candidates.push({ file: path, definition });
		}
		const [next, ...others] = rest;
		if (next && modules.length > 0) await collect(resolver, resolver.inModule(modules, next), others);
	}

	const [first = "", ...rest] = name.replace(/\(\)$/, "").split(/\.|::|#|->/);
	for (const file of importers) {
		await policy.relyOn(file);
		const family = familyOfPath(file) ?? scanText(file, textAsDelivered(repository, file) ?? "").family ?? "";
		const resolver = getOrInsert(resolvers, family, () => createNameResolver(repository, family));
		// The first name may be that of the file's own module, as in `json.loads`.
		if (rest.length > 0 && withoutEnding(file).split("/").includes(first))
			await collect(resolver, resolver.inFile(file, rest.at(-1) ?? ""), []);
		const resolution = resolver.inFile(file, first);
		await collect(resolver, resolution, rest);
		// The files of one package need no import.
		const neighbours = [...repository.files.keys()].filter(
			(path) => sharesPackage(family, file, path) && familyOfPath(path) === family,
		);
		await collect(resolver, resolver.inModule(neighbours, first), rest);
		// The name may be used as a member of a module, as in `nx.path(…)`, and never be imported by itself.
		const hasNoImportToFollow = resolution.places.length === 1;
		const isUnexplained = hasNoImportToFollow || followed.candidates.length === 0;
		const text = isUnexplained && rest.length === 0 ? (textAsDelivered(repository, file) ?? "") : "";
		const imports = text ? resolver.importsOf(file) : [];
		for (const { as } of imports)
			if (as && (text.includes(`${as}.${first}`) || text.includes(`${as}::${first}`)))
				await collect(resolver, resolver.inModule(resolver.moduleNamed(file, [as]), first), []);
		if (resolution.outside) followed.outside ??= { file, module: resolution.outside };
	}
	return followed;
}
