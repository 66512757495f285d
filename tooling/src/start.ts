// npm start: pi with every package loaded, or a short tour where pi could not be used.
import { spawnSync } from "node:child_process";
import { PI_CLI } from "./harness/cli.ts";
import { REPO_ROOT } from "./harness/scratch.ts";

const PI = [PI_CLI, "-e", REPO_ROOT, ...process.argv.slice(2)];

function whyNotPi(): string | undefined {
	if (!process.stdin.isTTY || !process.stdout.isTTY) return "There is no terminal";
	// Asking pi itself counts the providers that the user's extensions add.
	const { stdout } = spawnSync(process.execPath, [PI_CLI, "--list-models"], { encoding: "utf8" });
	return /^provider\s+model\b/m.test(stdout) ? undefined : "pi has no usable model (set an API key, or /login in pi)";
}

/** pi does not start when two extensions have a tool of one name. */
function hasAnotherCopy(): boolean {
	const args = [
		PI_CLI,
		"-e",
		REPO_ROOT,
		...PI.filter((each) => /^(-ne|--no-extensions)$/.test(each)),
		"--no-session",
		"--mode",
		"rpc",
	];
	return /_read" conflicts with/.test(spawnSync(process.execPath, args, { encoding: "utf8", input: "" }).stderr);
}

const reason = whyNotPi();
if (reason) {
	console.log(`${reason}, so here is a short tour.\n`);
	await (await import("./tour/short-tour.ts")).showShortTour();
} else if (hasAnotherCopy()) {
	console.error("Your pi has another copy of these packages. To run this one without it: npm start -- --no-extensions");
	process.exitCode = 1;
} else process.exitCode = spawnSync(process.execPath, PI, { stdio: "inherit" }).status ?? 1;
