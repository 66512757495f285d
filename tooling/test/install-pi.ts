import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createScratch } from "../src/harness/vitest.ts";

export const PI = "@earendil-works/pi-coding-agent";

/** Installs npm packages into a scratch folder that lasts for one test. Returns its `node_modules`. */
export function installPackages(...specs) {
	const { cwd } = createScratch({ "package.json": "{}" });
	execSync(`npm install --prefer-offline --ignore-scripts --no-audit ${specs.join(" ")}`, { cwd, stdio: "pipe" });
	return join(cwd, "node_modules");
}

/** Returns the path of the program of a published pi. */
export function installPi(version) {
	const folder = join(installPackages(`${PI}@${version}`), PI);
	const { bin } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
	return join(folder, bin.pi);
}
