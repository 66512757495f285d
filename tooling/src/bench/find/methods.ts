// pnpm bench:methods [--methods N] [--misses] FOLDER...: impact mode on methods with common names, against the
// references that the TypeScript compiler finds. Each folder needs a tsconfig.json that includes all its code.
import { basename, relative, resolve } from "node:path";
import { parseArgs } from "node:util";
import { sum } from "@pi-lean/core/text";
import type { Node } from "typescript/ast";
import {
	isClassDeclaration,
	isIdentifier,
	isJSDoc,
	isMethodDeclaration,
	isPropertyAccessExpression,
} from "typescript/ast/is";
import { API, type Project } from "typescript/sync";
import { impactOf, inFixedOrder, run } from "./read-impact.ts";
import { startIn } from "./start-in.ts";

/** A name is common if at least this many lines access a member of that name which is not the method. */
const LEAST_NAMESAKE_LINES = 3;

const { values, positionals } = parseArgs({
	options: { methods: { type: "string", default: "60" }, misses: { type: "boolean" } },
	allowPositionals: true,
});
if (positionals.length === 0) throw new Error("Name at least one folder.");

const pathOf = (node: Node, folder: string): string =>
	relative(folder, node.getSourceFile().fileName).replaceAll("\\", "/");

/** As `path:line`. */
const placeOf = (node: Node, folder: string): string =>
	`${pathOf(node, folder)}:${node.getSourceFile().getLineAndCharacterOfPosition(node.getStart()).line + 1}`;

/** The methods of the project's top-level classes, and the places that access a member, by the member's name. */
function readProject({ program }: Project, folder: string) {
	const methods: { symbol: string; name: string; node: Node }[] = [];
	const accesses = new Map<string, Set<string>>();
	function collectAccesses(node: Node): void {
		if (isPropertyAccessExpression(node))
			accesses.set(node.name.text, (accesses.get(node.name.text) ?? new Set()).add(placeOf(node.name, folder)));
		node.forEachChild(collectAccesses);
	}
	for (const file of program.getRootFileNames().flatMap((path) => program.getSourceFile(path) ?? [])) {
		collectAccesses(file);
		for (const { name: owner, members } of file.statements.filter(isClassDeclaration))
			for (const { name } of members.filter(isMethodDeclaration))
				if (owner && isIdentifier(name))
					methods.push({ symbol: `${owner.text}.${name.text}`, name: name.text, node: name });
	}
	return { methods, accesses };
}

/** Methods with a common name and at least one call. Of the methods that override each other, only one is taken. */
function* sampleOf(project: Project, folder: string) {
	const { methods, accesses } = readProject(project, folder);
	const covered = new Set<string>();
	for (const { symbol, name, node } of inFixedOrder(methods, (method) => method.symbol)) {
		const withName = [...(accesses.get(name) ?? [])];
		if (covered.has(placeOf(node, folder)) || withName.length <= LEAST_NAMESAKE_LINES) continue;
		const references = project.languageService
			.getReferencedSymbolsForNode(node, node.getStart())
			.flatMap((entry) => entry.references.flatMap((handle) => handle.resolve(project) ?? []))
			// A link in a doc comment is no use, and a dependency is not searched.
			.filter((each) => !isInDocComment(each) && !/^\.\.|^\/|node_modules/.test(pathOf(each, folder)));
		const uses = new Set(references.map((each) => placeOf(each, folder)));
		for (const place of uses) covered.add(place);
		const calls = withName.filter((place) => uses.has(place));
		if (calls.length > 0 && withName.length - calls.length >= LEAST_NAMESAKE_LINES)
			yield { path: pathOf(node, folder), declaration: placeOf(node, folder), symbol, name, uses, calls };
	}
}

const isInDocComment = (node: Node | undefined): boolean =>
	node !== undefined && (isJSDoc(node) || isInDocComment(node.parent));

async function measure(folder: string) {
	const api = new API({ cwd: folder });
	const [project] = api.createSnapshot({ openProjects: [resolve(folder, "tsconfig.json")] }).getProjects();
	if (!project) throw new Error(`${folder} has no tsconfig.json.`);
	using pi = await startIn(folder);
	const rows: Record<string, number>[] = [];
	for (const { path, declaration, symbol, name, uses, calls } of sampleOf(project, folder)) {
		const { headings, directChars } = await impactOf(pi, path, symbol);
		const grep = run(folder, "rg", "-nw", name);
		// The method's own declaration would be a sure hit on both counts.
		uses.delete(declaration);
		headings.delete(declaration);
		const isDirect = (place: string) => headings.get(place) === "direct";
		const direct = [...headings.keys()].filter(isDirect);
		const countUnder = (heading?: string) => [...uses].filter((place) => headings.get(place) === heading).length;
		rows.push({
			uses: uses.size,
			found: countUnder("direct"),
			doubtful: countUnder("same name only"),
			missing: countUnder(undefined),
			direct: direct.length,
			calls: calls.length,
			callsFound: calls.filter(isDirect).length,
			chars: directChars,
			grepChars: grep.length,
		});
		for (const place of values.misses ? new Set([...uses, ...direct]) : []) {
			const line = grep.split("\n").find((each) => each.startsWith(`${place}:`)) ?? place;
			const outcome = uses.has(place) ? (headings.get(place) ?? "missing") : "wrongly direct";
			if (outcome !== "direct") console.log(`${outcome}: ${symbol} at ${line.replace(/\s+/g, " ")}`);
		}
		if (rows.length >= Number(values.methods)) break;
	}
	api.close();
	const total = (column: string) => sum(rows.map((row) => row[column] ?? 0));
	const percent = (part: string, whole: string) => `${((100 * total(part)) / total(whole)).toFixed(1)}%`;
	return {
		methods: rows.length,
		"true uses": total("uses"),
		"shown as direct": percent("found", "uses"),
		"calls alone": percent("callsFound", "calls"),
		"direct and true": percent("found", "direct"),
		doubtful: total("doubtful"),
		"as another's": total("uses") - total("found") - total("doubtful") - total("missing"),
		missing: total("missing"),
		size: (total("chars") / total("grepChars")).toFixed(2),
	};
}

const results = [];
for (const folder of positionals) results.push([basename(folder), await measure(resolve(folder))]);
console.table(Object.fromEntries(results));
