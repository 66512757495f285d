// Where the installed packages are kept.
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/**
 * The absolute path for one in pi's settings.
 * @param {string} path
 * @param {string} base
 */
export const resolveFrom = (path, base) =>
	path.startsWith("file:///") ? resolve(fileURLToPath(path)) : resolve(base, path.replace(/^~(?=$|[\\/])/, homedir));

export const agentFolder = () =>
	resolveFrom(process.env.PI_CODING_AGENT_DIR || "~/.pi/agent", process.env.INIT_CWD ?? ".");

/** @param {string[]} inside A path in pi-lean's folder, which holds all that npm run add installs. */
export const leanFolder = (...inside) => join(agentFolder(), "pi-lean", ...inside);

/**
 * pi knows the package by this path and not by an npm name, so no update asks a registry for it.
 * @param {string} name
 */
export const installedFolder = (name) => leanFolder("packages", `pi-${name}`);

/** @param {string} name The file that pi loads, from the package's folder. */
export const entryOf = (name) => `dist/pi-${name}.ts`;
