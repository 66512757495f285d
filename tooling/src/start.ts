// npm start: pi with every package loaded, or a short tour where pi could not be used.
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { PI_CLI } from "./harness/cli.ts";
import { REPO_ROOT } from "./harness/scratch.ts";
import { copiesIn } from "./install/copies.mjs";
import { readSettings } from "./install/settings-files.mjs";
import { NAMES } from "./setup/build-elsewhere.mjs";

const ARGUMENTS = process.argv.slice(2);
const NO_EXTENSIONS = ARGUMENTS.filter((each) => /^(-ne|--no-extensions)$/.test(each));

function whyNotPi(): string | undefined {
	if (!process.stdin.isTTY || !process.stdout.isTTY) return "There is no terminal";
	// Asking pi itself counts the providers that the user's extensions add.
	const { stdout } = spawnSync(process.execPath, [PI_CLI, "--list-models"], { encoding: "utf8" });
	return /^provider\s+model\b/m.test(stdout) ? undefined : "pi has no usable model (set an API key, or /login)";
}

/** The packages that npm run add has put in the user's pi, and that pi will load by itself. */
function addedPackages(): string[] {
	if (NO_EXTENSIONS.length > 0) return [];
	try {
		return copiesIn(readSettings()).flatMap(({ name, kind, isOn }) => (kind === "installed" && isOn ? name : []));
	} catch {
		// pi will say what is wrong with its settings.
		return [];
	}
}

/** pi does not start when two extensions have a tool of one name. */
function hasAnotherCopy(extensions: string[]): boolean {
	const args = [PI_CLI, ...extensions, ...NO_EXTENSIONS, "--no-session", "--mode", "rpc"];
	return /_read" conflicts with/.test(spawnSync(process.execPath, args, { encoding: "utf8", input: "" }).stderr);
}

/** Returns the exit code. */
function openPi(): number {
	const added = addedPackages();
	const fromClone = NAMES.filter((name) => !added.includes(name));
	const extensions = fromClone.flatMap((name) => ["-e", join(REPO_ROOT, "packages", name)]);
	const remedy = "To run this clone's alone: npm start -- --no-extensions";
	if (hasAnotherCopy(extensions)) {
		console.error(`Your pi has another copy of these packages. ${remedy}`);
		return 1;
	}
	if (added.length > 0) console.log(`Using your installed copy of ${added.join(", ")}. ${remedy}`);
	return spawnSync(process.execPath, [PI_CLI, ...extensions, ...ARGUMENTS], { stdio: "inherit" }).status ?? 1;
}

const reason = whyNotPi();
if (reason) {
	console.log(`${reason}, so here is a demo.`);
	await (await import("./tour/short-tour.ts")).showShortTour();
} else process.exitCode = openPi();
