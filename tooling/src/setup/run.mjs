// What npm test, npm start and the other commands of the README do on a machine that has only Node and npm.
import { spawnSync } from "node:child_process";
import { delimiter, dirname, join } from "node:path";
import { pnpm, ROOT } from "./pnpm.mjs";

/** The `node` devDependency: pi needs a newer Node than the machine may have. */
const NODE = join(ROOT, "node_modules/node/bin", process.platform === "win32" ? "node.exe" : "node");

const [script, ...args] = process.argv.slice(2);
try {
	pnpm("install --frozen-lockfile --loglevel=error");
	if (!script) pnpm("run check");
	else if (script === "--proofs") pnpm("run proofs");
	else {
		pnpm("--silent run build");
		const PATH = [dirname(NODE), process.env.PATH].join(delimiter);
		const env = { ...process.env, PATH, PI_LEAN_CALLER_CWD: process.env.INIT_CWD };
		process.exitCode = spawnSync(NODE, [join(ROOT, script), ...args], { env, stdio: "inherit" }).status ?? 1;
	}
} catch (error) {
	console.error(error instanceof Error ? error.message : error);
	process.exitCode = 1;
}
