// npm run add NAME...: installs packages of this clone into the user's pi, by their paths. They have just been built.
import { spawnSync } from "node:child_process";
import { basename, join, resolve, sep } from "node:path";
import { parseArgs } from "node:util";
import { DefaultPackageManager, getAgentDir, SettingsManager } from "@earendil-works/pi-coding-agent";
import { messageOf, printable, shellWord } from "@pi-lean/core/text";
import { typedArguments } from "./command-line.ts";
import { PI_CLI } from "./harness/cli.ts";
import { REPO_ROOT } from "./harness/scratch.ts";
import { readPackages } from "./release/packages.ts";

const NAMES = readPackages().map(({ folder }) => basename(folder));
const USAGE = `Usage: npm run add NAME... [-- --local]
A NAME is ${NAMES.join(", ")} or all. With --local, only the project in the present folder gets it.`;

const cwd = resolve(process.env.PI_LEAN_CALLER_CWD ?? ".");

/** The files of the extensions that pi knows of here, and whether each is on. Nothing is installed or run to find out. */
async function knownExtensions(): Promise<{ path: string; enabled: boolean }[]> {
	const agentDir = getAgentDir();
	const settingsManager = SettingsManager.create(cwd, agentDir);
	const [problem] = settingsManager.drainErrors();
	if (problem) throw new Error(`pi's ${problem.scope} settings cannot be read: ${messageOf(problem.error)}`);
	const manager = new DefaultPackageManager({ cwd, agentDir, settingsManager });
	return (await manager.resolve(async () => "skip")).extensions;
}

/** Returns what to tell the user. Throws if the package could not be added. */
async function add(name: string, isLocal: boolean): Promise<string> {
	const folder = join(REPO_ROOT, "packages", name);
	const copies = (await knownExtensions()).filter(({ path }) => basename(path) === `pi-${name}.ts`);
	// pi does not start when two extensions have a tool of one name.
	const other = copies.find(({ path, enabled }) => enabled && !path.startsWith(folder + sep));
	if (other) throw new Error(`your pi has another copy, at ${other.path}. Remove that one first; pi list names it.`);
	if (copies.some(({ enabled }) => enabled)) return "is installed already, and now up to date.";
	if (copies.some(({ path }) => path.startsWith(folder + sep))) return "is installed, but off. pi config turns it on.";
	const scope = isLocal ? ["--local"] : [];
	const { status } = spawnSync(process.execPath, [PI_CLI, "install", ...scope, folder], { cwd, stdio: "inherit" });
	if (status !== 0) throw new Error("pi did not install it.");
	return `runs from this clone, so keep it. To undo: ${["pi remove", ...scope, shellWord(folder)].join(" ")}`;
}

function readArguments(): { names: string[]; isLocal: boolean } {
	const args = typedArguments();
	const { values, positionals } = parseArgs({ args, options: { local: { type: "boolean" } }, allowPositionals: true });
	const names = positionals.flatMap((name) => (name === "all" ? NAMES : name.replace(/^pi-/, "")));
	const unknown = names.find((name) => !NAMES.includes(name));
	if (unknown !== undefined) throw new Error(`There is no package "${unknown}".`);
	if (names.length === 0) throw new Error("Name a package.");
	return { names: [...new Set(names)], isLocal: values.local ?? false };
}

async function main(): Promise<void> {
	const { names, isLocal } = readArguments();
	for (const name of names) {
		try {
			console.log(printable(`pi-${name} ${await add(name, isLocal)}`));
		} catch (error) {
			console.error(printable(`pi-${name} was not added: ${messageOf(error)}`));
			process.exitCode = 1;
		}
	}
}

await main().catch((error: unknown) => {
	console.error(`${printable(messageOf(error))}\n${USAGE}`);
	process.exitCode = 2;
});
