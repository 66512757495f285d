// npm run add NAME...: builds packages of this clone, and installs copies of them into the user's pi.
import { delimiter, dirname, resolve } from "node:path";
import { setImmediate } from "node:timers/promises";
import { NAMES } from "../setup/build-elsewhere.mjs";
import { ROOT } from "../setup/pnpm.mjs";
import { buildPackages } from "./built-packages.mjs";
import { complain, runCommand, say, shellWord } from "./command.mjs";
import { copiesIn, installsIn } from "./copies.mjs";
import { ensureEntry, redirectEntries, redirectSubAgents } from "./edit-settings.mjs";
import { commandsFolder, commandsOf, installFiles } from "./installed-files.mjs";
import { installedFolder, leanFolder } from "./places.mjs";
import { readAllSettings, recordProject } from "./projects.mjs";
import { saveSettings } from "./settings-files.mjs";

/** @import { Request } from "./command.mjs" */
/** @import { Copy } from "./copies.mjs" */
/** @import { Settings } from "./settings-files.mjs" */

/** @param {Copy} copy */
const cloneOf = ({ folder }) => dirname(dirname(folder));

/**
 * Moves each entry for this clone, or for a clone that `chosen` settings name. If one project kept such an entry, pi
 * would load two copies there. Returns the copies that were moved, each with its settings.
 * @param {Settings[]} all
 * @param {Settings[]} chosen
 */
function moveFromClones(all, chosen) {
	const inClones = chosen.flatMap(copiesIn).filter(({ kind }) => kind === "clone");
	const clones = [resolve(ROOT), ...inClones.map(cloneOf)];
	/** @param {Copy} copy */
	const moves = (copy) => copy.kind === "clone" && clones.includes(cloneOf(copy));
	const moved = all.flatMap((settings) =>
		copiesIn(settings).flatMap((copy) => (moves(copy) ? { ...copy, settings } : [])),
	);
	for (const settings of all)
		redirectEntries(settings, (copy) => (moves(copy) ? installedFolder(copy.name) : copy.folder));
	return moved;
}

/**
 * Why the package cannot be added: pi does not start when two extensions have a tool of one name.
 * @param {string} name
 * @param {Settings[]} loadedTogether
 */
function objectionTo(name, loadedTogether) {
	for (const settings of loadedTogether) {
		const other = copiesIn(settings).find((copy) => copy.name === name && copy.isOn && copy.kind !== "installed");
		if (!other) continue;
		const what = other.kind === "namesake" ? "another package of that name" : "another copy";
		const where = settings.project ? `the project ${settings.project}` : "your pi";
		const remedy = other.source ? `is in ${settings.file} as ${other.source}` : `is at ${other.root}`;
		return `${where} has ${what}, which ${remedy}. Remove that one first.`;
	}
	return undefined;
}

/**
 * Changes the settings in memory only. The packages that are installed already are updated too, since they work together.
 * @param {Request} request
 */
function plan(request) {
	const { user, target, all } = readAllSettings(request);
	const moved = moveFromClones(all, [user, target]);
	/** @param {Settings[]} some */
	const installedIn = (some) =>
		some.flatMap(installsIn).flatMap(({ name, kind }) => (kind === "installed" ? name : []));
	const before = installedIn([target]);
	/** @type {Map<string, string>} */
	const refusals = new Map();
	/** @type {string[]} */
	const off = [];
	for (const name of request.names) {
		const objection = !before.includes(name) && objectionTo(name, request.isLocal ? [user, target] : all);
		if (objection) refusals.set(name, objection);
		else if (!ensureEntry(target, name)) off.push(name);
	}
	const names = refusals.size === request.names.length ? [] : NAMES.filter((name) => installedIn(all).includes(name));
	for (const name of names) for (const settings of all) redirectSubAgents(settings, name, moved, "move");
	/** @param {string} name */
	function outcomeOf(name) {
		const isNew = !before.includes(name) && installedIn([target]).includes(name);
		const state = off.includes(name) ? " It is off: pi config turns it on." : "";
		if (isNew) return `is installed${request.isLocal ? " for this project" : ""}.`;
		return `${moved.some((copy) => copy.name === name) ? "was moved out of the clone, and " : ""}is up to date.${state}`;
	}
	const projects = all.flatMap((settings) => (installedIn([settings]).length > 0 && settings.project) || []);
	return { all, names, refusals, moved, projects, outcomeOf };
}

/** @param {string[]} names */
function explainCommands(names) {
	const commands = names.flatMap(commandsOf).map(([command]) => command);
	if (commands.length === 0 || process.env.PATH?.split(delimiter).includes(commandsFolder())) return;
	const purpose = `To run ${commands.join(" and ")} in a shell`;
	if (process.platform === "win32") return say(`${purpose}, add ${commandsFolder()} to your PATH.`);
	say(`${purpose}, put this line in your shell's profile:`);
	say(`  export PATH=${shellWord(commandsFolder())}:"$PATH"`);
}

/** @param {Request} request */
async function add(request) {
	const built = buildPackages(plan(request).names);
	// A signal that came during the build ends the command here, with nothing changed. That takes a whole turn of the event loop.
	await setImmediate();
	await setImmediate();
	// pi may have changed its settings during the build.
	const { all, names, refusals, moved, projects, outcomeOf } = plan(request);
	for (const [name, objection] of refusals) complain(`pi-${name} was not added: ${objection}`);
	if (names.length === 0) return;
	if (names.some((name) => !built.has(name))) throw new Error("pi's packages changed during the build. Try again");
	installFiles(built);
	for (const project of projects) recordProject(project);
	saveSettings(all);

	for (const name of names.filter((each) => !refusals.has(each))) say(`pi-${name} ${outcomeOf(name)}`);
	for (const file of new Set(moved.map(({ settings }) => settings.file))) say(`The new paths are saved in ${file}.`);
	say("");
	say(`The files are in ${leanFolder()}, and pi does not need this clone.`);
	say("Start pi, or type /reload in one that is open.");
	say(
		`To undo: npm run remove ${request.names.length === NAMES.length ? "all" : request.names.join(" ")}${request.isLocal ? " -- --local" : ""}`,
	);
	explainCommands(names);
}

await runCommand("add", { local: "only for the project in the present folder" }, add);
