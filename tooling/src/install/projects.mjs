// The projects whose settings may name our packages. pi keeps no list of them.
import { closeSync, existsSync, mkdirSync, openSync, readSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fieldsOf, namesIn, parseJson, readJsonOrNothing, stringsIn } from "./files.mjs";
import { agentFolder, leanFolder } from "./places.mjs";
import { readSettings } from "./settings-files.mjs";

const MAX_HEADER_BYTES = 16 * 1024;

export const recordFile = () => leanFolder("installs.json");

const recordedProjects = () => stringsIn(readJsonOrNothing(recordFile()).projects);

/** @param {string} project It uses the installed files, which must then outlast a removal elsewhere. */
export function recordProject(project) {
	const projects = [...new Set([...recordedProjects(), project])];
	mkdirSync(leanFolder(), { recursive: true });
	writeFileSync(recordFile(), `${JSON.stringify({ version: 1, projects }, null, 2)}\n`);
}

/** @param {string} folder pi has one for the sessions of each project. */
function projectOfSessions(folder) {
	for (const name of namesIn(folder).filter((each) => each.endsWith(".jsonl"))) {
		try {
			if (!statSync(join(folder, name)).isFile()) continue;
			const buffer = Buffer.alloc(MAX_HEADER_BYTES);
			const descriptor = openSync(join(folder, name), "r");
			const length = readSync(descriptor, buffer);
			closeSync(descriptor);
			const { cwd } = fieldsOf(parseJson(buffer.toString("utf8", 0, length).split("\n")[0] ?? ""));
			if (typeof cwd === "string") return [cwd];
		} catch {
			// The next session names the same project.
		}
	}
	return [];
}

function knownProjects() {
	const sessions = join(agentFolder(), "sessions");
	return [
		...recordedProjects(),
		...Object.keys(readJsonOrNothing(join(agentFolder(), "trust.json"))),
		...namesIn(sessions).flatMap((name) => projectOfSessions(join(sessions, name))),
	];
}

/**
 * The settings of the user and of each known project, and the `target` among them that the command is for.
 * @param {{ project: string, isLocal: boolean }} request
 */
export function readAllSettings({ project, isLocal }) {
	const user = readSettings();
	const target = isLocal ? readSettings(project) : user;
	/** @param {{ file: string }} settings */
	const realFile = ({ file }) => (existsSync(file) ? realpathSync(file) : file);
	if (isLocal && realFile(target) === realFile(user)) throw new Error(`${target.file} is your own, and no project's`);
	const byFile = new Map([user, target].map((settings) => [realFile(settings), settings]));
	for (const folder of new Set([project, ...knownProjects()])) {
		try {
			const settings = readSettings(folder);
			if (settings.text && !byFile.has(realFile(settings))) byFile.set(realFile(settings), settings);
		} catch {
			// pi loads nothing from such a file either.
		}
	}
	return { user, target, all: [...byFile.values()] };
}
