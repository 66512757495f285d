// Finds each copy of our packages that one settings file makes pi load.
import { existsSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { NAMES } from "../setup/build-elsewhere.mjs";
import { fieldsOf, itemsOf, namesIn, readJsonOrNothing, stringsIn } from "./files.mjs";
import { isOverride, lastVerdict, passes } from "./filters.mjs";
import { entryOf, installedFolder, resolveFrom } from "./places.mjs";

/**
 * @typedef {object} Copy
 * @property {string} name
 * @property {"installed" | "clone" | "other" | "namesake"} kind Put there by npm run add, loaded from a clone, ours but
 *   installed in another way, or another author's package of the same name.
 * @property {string} folder The package's folder.
 * @property {string} file The file that pi loads.
 * @property {string} root What the settings name: the package's folder, or a whole repository.
 * @property {boolean | undefined} isOn Undefined if a project leaves that to the user's settings.
 * @property {unknown} [entry] The copy's entry in the list of packages, if it has one.
 * @property {string} [source] That entry's source.
 */

const GIT_SOURCE = /^(git|github|https?|ssh):/;
/** A host, an owner, some groups and a repository. */
const MAX_GIT_DEPTH = 6;

/** @param {string} folder */
const manifestIn = (folder) => readJsonOrNothing(join(folder, "package.json"));

/**
 * @param {string} folder
 * @returns {string[]}
 */
function checkoutsIn(folder, depth = 0) {
	if (existsSync(join(folder, ".git"))) return [folder];
	return depth < MAX_GIT_DEPTH ? namesIn(folder).flatMap((name) => checkoutsIn(join(folder, name), depth + 1)) : [];
}

/**
 * Where pi keeps a source that it has fetched. Undefined for a local path.
 * @param {string} source
 * @param {string} base
 */
function fetchedFolders(source, base) {
	const [, npmName] = /^npm:\s*(@?[^@]+)/.exec(source) ?? [];
	if (npmName) return [join(base, "npm/node_modules", npmName)];
	if (!GIT_SOURCE.test(source)) return undefined;
	const words = source.split(/[:/@#]/).map((word) => word.replace(/\.git$/, ""));
	const checkouts = join(base, "git");
	/** @param {string} checkout */
	const ownerAndName = (checkout) => relative(checkouts, checkout).split(/[\\/]/).slice(1);
	return checkoutsIn(checkouts).filter((checkout) => ownerAndName(checkout).every((part) => words.includes(part)));
}

/**
 * Our packages in a folder, or the one whose file this is. Nothing needs to be built.
 * @param {string} root
 * @param {boolean} isPathEntry Only a folder that the list of packages names by its path can be moved.
 * @returns {Pick<Copy, "name" | "kind" | "folder" | "file" | "root">[]}
 */
function packagesAt(root, isPathEntry) {
	const manifest = manifestIn(root);
	const files = [root, ...stringsIn(fieldsOf(manifest.pi).extensions).map((file) => resolve(root, file))];
	return NAMES.flatMap((name) => {
		const atRoot = { name, folder: root, file: join(root, entryOf(name)), root };
		if (isPathEntry && root === installedFolder(name)) return { ...atRoot, kind: "installed" };
		const file = files.find((each) => basename(each) === basename(entryOf(name)));
		// A fetched package that is missing has no manifest, and pi would fetch it at its next start.
		const isNamesake = (manifest.name ?? (isPathEntry ? undefined : basename(root))) === `pi-${name}`;
		if (!file) return isNamesake ? { ...atRoot, kind: "namesake", file: files[1] ?? join(root, "index.ts") } : [];
		if (file === root) return existsSync(file) ? { ...atRoot, kind: "other", file } : [];
		const folder = dirname(dirname(file));
		const isClone = isPathEntry && existsSync(join(folder, "../../tooling/src/build/pi-entry.ts"));
		return { name, kind: isClone ? "clone" : "other", folder, file, root };
	});
}

/**
 * @param {unknown} entry
 * @param {string} base
 * @returns {Copy[]}
 */
function copiesOfEntry(entry, base) {
	const { source = entry, extensions, autoload } = fieldsOf(entry);
	if (typeof source !== "string") return [];
	const fetched = fetchedFolders(source.trim(), base);
	const found = (fetched ?? [resolveFrom(source.trim(), base)]).flatMap((root) => packagesAt(root, !fetched));
	const patterns = stringsIn(extensions);
	return found.map((copy) => {
		const { file } = copy;
		const isOn =
			autoload === false
				? lastVerdict(patterns, file, copy.root)
				: extensions === undefined || (patterns.length > 0 && passes(patterns, file, copy.root));
		return { ...copy, isOn, entry, source };
	});
}

/**
 * The copies in the `extensions` setting and in the folder of that name.
 * @param {import("./settings-files.mjs").Settings} settings
 * @returns {Copy[]}
 */
function looseCopies({ base, values }) {
	const listed = stringsIn(values.extensions);
	const paths = [...listed.filter((each) => !isOverride(each)), "extensions"].map((each) => resolveFrom(each, base));
	return paths
		.flatMap((path) => [path, ...namesIn(path).map((name) => join(path, name))])
		.filter((path) => existsSync(path))
		.flatMap((path) => packagesAt(path, false))
		.map((copy) => ({ ...copy, isOn: passes(listed.filter(isOverride), copy.file, base) }));
}

/** @param {import("./settings-files.mjs").Settings} settings */
export const copiesIn = (settings) => [
	...itemsOf(settings.values.packages).flatMap((entry) => copiesOfEntry(entry, settings.base)),
	...looseCopies(settings),
];

/**
 * The copies of our own that these settings install. A project's entry that only turns the user's copy off is none.
 * @param {import("./settings-files.mjs").Settings} settings
 */
export const installsIn = (settings) =>
	copiesIn(settings).filter(
		({ kind, isOn, entry }) => kind !== "namesake" && (isOn || fieldsOf(entry).autoload !== false),
	);

/** @param {Copy} copy Whether npm run add and npm run remove look after it. */
export const isManaged = ({ kind }) => kind === "installed" || kind === "clone";
