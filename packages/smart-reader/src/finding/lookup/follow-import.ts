// From a name that files import to its definition.
import { type Definition, findDefinitions } from "../facts/definitions.ts";
import { familyOfPath, withoutEnding } from "../facts/file-kinds.ts";
import { scanText } from "../facts/read-facts.ts";
import { sharesPackage } from "../links/resolve-module.ts";
import { createFollower, type Follower, type Trail } from "../links/resolve-name.ts";
import { patternOf } from "../repository/find-files.ts";
import type { Inquiry } from "../repository/question.ts";
import { readText, textOnDisk } from "../repository/repository.ts";
import { openSource } from "../repository/sources.ts";

export interface Candidate {
	file: string;
	definition: Definition;
}

export interface Followed {
	candidates: Candidate[];
	/** A file that takes the name from a module outside the repository. */
	outside?: { file: string; module: string };
}

/** `name` may go on past what is imported: `Store.get` for a class, or `nx.path` for a module. */
export async function followImport(inquiry: Inquiry, importers: string[], name: string): Promise<Followed> {
	const { repository, policy } = inquiry;
	const followed: Followed = { candidates: [] };
	const followers = new Map<string, Follower>();
	const tried = new Set<string>();

	async function collect(follower: Follower, { places, modules }: Trail, rest: string[]): Promise<void> {
		for (const { path, name: own } of places) {
			if (tried.size === tried.add([path, own, ...rest].join("\0")).size) continue;
			// A file that `read` refused earlier is opened too, so that `read` is asked again.
			const text = textOnDisk(repository, path);
			if (!text || text.search(patternOf([own])) === -1) continue;
			const { definitions = [] } = (await openSource(inquiry, path)) ?? {};
			// Only a top-level symbol can be imported, and not a member that has the same name.
			const found = findDefinitions(definitions, [own, ...rest].join(".")).filter(
				({ path: [outermost], parent, isLocal }) =>
					(!isLocal || rest.length > 0) &&
					(outermost === own ||
						definitions[parent ?? -1]?.kind === "module" ||
						parent === undefined ||
						familyOfPath(path) === "java"),
			);
			for (const definition of found) followed.candidates.push({ file: path, definition });
		}
		const [next, ...others] = rest;
		if (next && modules.length > 0) await collect(follower, follower.inModule(modules, next), others);
	}

	const [first = "", ...rest] = name.replace(/\(\)$/, "").split(/\.|::|#|->/);
	for (const file of importers) {
		await policy.relyOn(file);
		const family = familyOfPath(file) ?? scanText(file, readText(repository, file) ?? "").family ?? "";
		const follower = followers.get(family) ?? createFollower(repository, family);
		followers.set(family, follower);
		// The first name may be that of the file's own module, as in `json.loads`.
		if (rest.length > 0 && withoutEnding(file).split("/").includes(first))
			await collect(follower, follower.inFile(file, rest.at(-1) ?? ""), []);
		const trail = follower.inFile(file, first);
		await collect(follower, trail, rest);
		// The files of one package need no import.
		const neighbours = [...repository.files.keys()].filter(
			(path) => sharesPackage(family, file, path) && familyOfPath(path) === family,
		);
		await collect(follower, follower.inModule(neighbours, first), rest);
		// The name may be used as a member of a module, as in `nx.path(…)`, and never be imported by itself.
		const text =
			trail.places.length === 1 || followed.candidates.length === 0 ? (readText(repository, file) ?? "") : "";
		for (const { as } of text && rest.length === 0 ? follower.importsOf(file) : [])
			if (as && (text.includes(`${as}.${first}`) || text.includes(`${as}::${first}`)))
				await collect(follower, follower.inModule(follower.moduleNamed(file, [as]), first), []);
		if (trail.outside) followed.outside ??= { file, module: trail.outside };
	}
	return followed;
}
