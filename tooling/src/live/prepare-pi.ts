// Sets up the agent folder, the arguments and the environment with which one run starts pi.
import { cpSync, existsSync, mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { basename, delimiter, join } from "node:path";
import { getAgentDir, getPackageDir } from "@earendil-works/pi-coding-agent";
import { REPO_ROOT, type Scratch } from "../harness/scratch.ts";
import { readPackages } from "../release/packages.ts";
import { MODELS } from "../replay/providers.ts";
import { type Plan, RELAY } from "./runs.ts";
import type { Series } from "./series.ts";

/** The variables that pnpm sets for a script. They name the checkout, and the model's commands would inherit them. */
const SCRIPT_VARIABLES = /^(npm_|pnpm_|INIT_CWD$|NODE_PATH$|PWD$|OLDPWD$|_$)/i;

/** Copies the built packages, so that a rebuild cannot change a run that is under way. Returns their entries. */
function copyPackages({ root }: Scratch): string[] {
	const copies = join(root, "addons");
	mkdirSync(join(copies, "node_modules"), { recursive: true });
	const parser = "node_modules/web-tree-sitter";
	symlinkSync(realpathSync(join(REPO_ROOT, parser)), join(copies, parser));
	return readPackages().map(({ folder }) => {
		const built = join(REPO_ROOT, folder, "dist");
		if (!existsSync(built)) throw new Error("The packages are not built. Run pnpm build first.");
		const copy = join(copies, basename(folder));
		cpSync(built, join(copy, "dist"), { recursive: true });
		cpSync(join(REPO_ROOT, folder, "package.json"), join(copy, "package.json"));
		return copy;
	});
}

/** Links, since a copy of a sign-in that pi refreshes would leave the user's own sign-in invalid. */
function linkCredentials({ agentDir }: Scratch): void {
	for (const name of ["auth.json", "models.json"]) {
		const original = join(getAgentDir(), name);
		if (existsSync(original) && !existsSync(join(agentDir, name))) symlinkSync(original, join(agentDir, name));
	}
}

/** Keeps the checkout's path, which says what is being measured, out of pi's prompt and of the commands' output. */
function hideCheckout(scratch: Scratch): void {
	const piFolder = join(scratch.root, "pi");
	symlinkSync(getPackageDir(), piFolder);
	const programs = join(scratch.root, "bin");
	mkdirSync(programs);
	symlinkSync(process.execPath, join(programs, basename(process.execPath)));
	const isOutsideCheckout = (folder: string) => !folder.startsWith(REPO_ROOT);
	const path = (process.env.PATH ?? "").split(delimiter).filter(isOutsideCheckout);
	for (const name of Object.keys(process.env)) if (SCRIPT_VARIABLES.test(name)) delete process.env[name];
	Object.assign(scratch.env, {
		PI_PACKAGE_DIR: piFolder,
		PATH: [programs, ...path].join(delimiter),
		// The package without its faults is in the registry.
		npm_config_offline: "true",
		npm_config_update_notifier: "false",
	});
}

/** Returns pi's arguments. */
export function preparePi(plan: Plan, series: Series, scratch: Scratch): string[] {
	const isRelayed = plan.model === RELAY;
	// The relay's cache model does the warming, so pi must not.
	const settings = { ...(isRelayed && { cacheWarming: "off" }), ...series.settings };
	const agentFiles = { "settings.json": JSON.stringify(settings), ...series.agentFiles };
	for (const [path, content] of Object.entries(agentFiles)) scratch.write({ [join(scratch.agentDir, path)]: content });
	if (!isRelayed) linkCredentials(scratch);
	hideCheckout(scratch);
	const extensions = [
		...(isRelayed ? [join(import.meta.dirname, "relay/extension.ts")] : []),
		...(series.extensions ?? []),
		...(plan.setUp === "lean" ? copyPackages(scratch) : []),
	];
	const model = isRelayed ? `${RELAY}/${MODELS.marked.id}` : plan.model;
	return [...extensions.flatMap((path) => ["-e", path]), "--model", model, ...(series.piArguments ?? [])];
}
