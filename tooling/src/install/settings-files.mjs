// Reads and writes pi's settings.json, for the user and for projects.
import {
	accessSync,
	chmodSync,
	constants,
	existsSync,
	readFileSync,
	realpathSync,
	renameSync,
	rmSync,
	statSync,
	writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { messageOf } from "./command.mjs";
import { isRecord, parseJson } from "./files.mjs";
import { lock } from "./lock.mjs";
import { agentFolder } from "./places.mjs";

/**
 * @typedef {object} Settings
 * @property {string} file
 * @property {string} base The folder that relative paths in the file start from.
 * @property {string | undefined} project Undefined for the user's own settings.
 * @property {string} text As it was read.
 * @property {import("./files.mjs").JsonObject} values To be changed, and then saved.
 */

/** @param {string} file */
const textOf = (file) => (existsSync(file) ? readFileSync(file, "utf8") : "");

/**
 * @param {string} [project]
 * @returns {Settings}
 */
export function readSettings(project) {
	const base = project ? join(project, ".pi") : agentFolder();
	const file = join(base, "settings.json");
	try {
		if (existsSync(file) && !statSync(file).isFile()) throw new Error("it is not a regular file");
		const text = textOf(file);
		const values = parseJson(text);
		if (!isRecord(values)) throw new Error("it must hold a JSON object");
		if (!Array.isArray(values.packages ?? [])) throw new Error('"packages" must be a list');
		return { file, base, project, text, values };
	} catch (error) {
		throw new Error(`pi's settings cannot be read from ${file}: ${messageOf(error)}`);
	}
}

/**
 * Writes the new text beside the file that a symlink leads to, with the mode of that file.
 * @param {Settings} settings
 * @param {string[]} temporary Gets the paths to delete afterwards.
 */
function writeReplacement({ file, text, values }, temporary) {
	try {
		temporary.push(lock(file));
		if (textOf(file) !== text) throw new Error("it has just been changed by another program. Try again");
		const mode = statSync(file, { throwIfNoEntry: false })?.mode;
		const target = mode === undefined ? file : realpathSync(file);
		// A rename would ignore the permissions of the old file.
		if (mode !== undefined && (mode & 0o222) === 0) throw new Error("it is read-only");
		if (mode !== undefined) accessSync(target, constants.W_OK);
		const replacement = `${target}.${process.pid}.tmp`;
		temporary.push(replacement);
		writeFileSync(replacement, `${JSON.stringify(values, null, 2)}\n`, { mode, flush: true });
		if (mode !== undefined) chmodSync(replacement, mode);
		return { replacement, target };
	} catch (error) {
		throw new Error(`${file} cannot be written: ${messageOf(error)}`);
	}
}

/**
 * Saves all that have changed, or none: with only some saved, a project could load two copies of a package.
 * @param {Settings[]} all
 */
export function saveSettings(all) {
	const changed = all.filter(({ text, values }) => JSON.stringify(values) !== JSON.stringify(parseJson(text)));
	/** @type {string[]} */
	const temporary = [];
	try {
		const replacements = changed.map((settings) => writeReplacement(settings, temporary));
		for (const { replacement, target } of replacements) renameSync(replacement, target);
	} finally {
		for (const path of temporary) rmSync(path, { recursive: true, force: true });
	}
}
