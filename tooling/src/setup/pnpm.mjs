// The files in this folder run before anything is installed, on Node 20, so they are JavaScript with JSDoc types.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));

/** @type {{ packageManager: string, devDependencies: Record<string, string> }} */
export const manifest = JSON.parse(readFileSync(new URL("../../../package.json", import.meta.url), "utf8"));

/**
 * Runs the pinned pnpm, which npx fetches. Throws if it fails.
 * @param {string} command Fixed words only: it goes through a shell, as npx needs on Windows.
 * @param {{ cwd?: string, env?: NodeJS.ProcessEnv }} [options]
 */
export function pnpm(command, { cwd = ROOT, env = process.env } = {}) {
	const { status } = spawnSync(`npx --yes --prefer-offline ${manifest.packageManager} ${command}`, {
		cwd,
		env: { ...env, TURBO_TELEMETRY_DISABLED: "1" },
		shell: true,
		stdio: "inherit",
	});
	if (status !== 0) throw new Error(`pnpm ${command} failed`);
}
