// The packages' files and shell commands in the agent folder.
import { cpSync, existsSync, mkdirSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { ROOT } from "../setup/pnpm.mjs";
import { fieldsOf, namesIn, readJsonOrNothing, removeIfEmpty } from "./files.mjs";
import { lock } from "./lock.mjs";
import { installedFolder, leanFolder } from "./places.mjs";

const KEEP_REPLACED_MS = 7 * 24 * 60 * 60 * 1000;
const REPLACED_LIST = "replaced.json";
const IS_WINDOWS = process.platform === "win32";

export const commandsFolder = () => leanFolder("bin");

/** @param {string} name The package's shell commands, each with its script. */
export const commandsOf = (name) =>
	Object.entries(fieldsOf(readJsonOrNothing(join(ROOT, "packages", name, "package.json")).bin));

/** @param {string} command */
const commandFile = (command) => join(commandsFolder(), IS_WINDOWS ? `${command}.cmd` : command);

/** @param {string} path */
const remove = (path) => rmSync(path, { recursive: true, force: true });

/**
 * A pi that is running imports parts of the old code on first use, so those files stay for a while.
 * They are named by their content, and cannot clash with the new ones.
 * @param {string} oldFolder
 * @param {string} newFolder
 */
function keepReplacedCode(oldFolder, newFolder) {
	const before = fieldsOf(readJsonOrNothing(join(oldFolder, REPLACED_LIST)).replacedAt);
	const kept = namesIn(join(oldFolder, "dist"))
		.filter((file) => file.endsWith(".js") && !existsSync(join(newFolder, "dist", file)))
		.map((file) => ({ file, time: Number(before[file] ?? Date.now()) }))
		.filter(({ time }) => Date.now() - time < KEEP_REPLACED_MS);
	for (const { file } of kept) cpSync(join(oldFolder, "dist", file), join(newFolder, "dist", file));
	const replacedAt = Object.fromEntries(kept.map(({ file, time }) => [file, time]));
	if (kept.length > 0) writeFileSync(join(newFolder, REPLACED_LIST), JSON.stringify({ version: 1, replacedAt }));
}

/** @param {string} name */
function linkCommands(name) {
	for (const [command, script] of commandsOf(name)) {
		const target = relative(commandsFolder(), join(installedFolder(name), String(script)));
		mkdirSync(commandsFolder(), { recursive: true });
		remove(commandFile(command));
		if (IS_WINDOWS) writeFileSync(commandFile(command), `@node "%~dp0${target}" %*\r\n`);
		else symlinkSync(target, commandFile(command));
	}
}

/**
 * All are copied before any is put in place, and each by a rename, so pi never finds half a package.
 * @param {Map<string, string>} builtFolders By name.
 */
export function installFiles(builtFolders) {
	const unfinished = leanFolder("packages", ".unfinished");
	const lockFolder = lock(leanFolder("packages"));
	try {
		remove(unfinished);
		for (const [name, builtFolder] of builtFolders) {
			cpSync(builtFolder, join(unfinished, name), { recursive: true });
			keepReplacedCode(installedFolder(name), join(unfinished, name));
		}
		for (const name of builtFolders.keys()) {
			const old = join(unfinished, `${name}.old`);
			if (existsSync(installedFolder(name))) renameSync(installedFolder(name), old);
			try {
				renameSync(join(unfinished, name), installedFolder(name));
			} catch (error) {
				if (existsSync(old)) renameSync(old, installedFolder(name));
				throw error;
			}
			linkCommands(name);
		}
	} finally {
		remove(unfinished);
		remove(lockFolder);
	}
}

/** @param {string} name */
export function removeFiles(name) {
	for (const [command] of commandsOf(name)) remove(commandFile(command));
	remove(leanFolder("packages", ".unfinished"));
	remove(installedFolder(name));
	for (const folder of [commandsFolder(), leanFolder("packages")]) removeIfEmpty(folder);
}
