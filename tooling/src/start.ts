// npm start: pi with every package loaded, or the tour where pi could not be used.
import { spawnSync } from "node:child_process";
import { PI_CLI } from "./harness/cli.ts";
import { REPO_ROOT } from "./harness/scratch.ts";

function whyNotPi(): string | undefined {
	if (!process.stdin.isTTY || !process.stdout.isTTY) return "There is no terminal";
	// Asking pi itself counts the providers that the user's extensions add.
	const { stdout } = spawnSync(process.execPath, [PI_CLI, "--list-models"], { encoding: "utf8" });
	return /^provider\s+model\b/m.test(stdout) ? undefined : "pi has no usable model (set an API key, or /login in pi)";
}

const reason = whyNotPi();
if (reason) {
	console.log(`${reason}, so here is the tour.\n`);
	process.argv.length = 2;
	await import("./tour/tour.ts");
} else {
	const args = [PI_CLI, "-e", REPO_ROOT, ...process.argv.slice(2)];
	process.exitCode = spawnSync(process.execPath, args, { stdio: "inherit" }).status ?? 1;
}
