// Copies of this repository, for tests that commit to it, serve it or rename it.
import { execFileSync, execSync } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { REPO_ROOT } from "../src/harness/vitest.ts";
import { manifest } from "../src/setup/pnpm.mjs";

export const PNPM = `npx --yes --prefer-offline ${manifest.packageManager}`;

const npmSetting = (name) => execSync(`npm config get ${name}`, { cwd: homedir(), encoding: "utf8" }).trim();

/** pi's HOME is scratch, but npm and pnpm keep the registry settings and the caches of whoever runs the tests. */
export const online = () => ({
	PI_OFFLINE: undefined,
	npm_config_userconfig: npmSetting("userconfig"),
	npm_config_cache: npmSetting("cache"),
	XDG_CACHE_HOME: process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"),
});

/** The working tree, as one commit on main. */
export function copyCheckout(cwd) {
	const listing = ["ls-files", "-z", "--cached", "--others", "--exclude-standard"];
	const files = execFileSync("git", listing, { cwd: REPO_ROOT, encoding: "utf8" }).split("\0");
	for (const file of files.filter((each) => each && existsSync(join(REPO_ROOT, each))))
		cpSync(join(REPO_ROOT, file), join(cwd, file));
	const git = (...args) => execFileSync("git", args, { cwd, encoding: "utf8" });
	git("init", "--quiet", "--initial-branch=main");
	const settings = {
		"user.name": "test",
		"user.email": "test@example.invalid",
		"core.hooksPath": ".git/hooks",
		"commit.gpgSign": "false",
		"tag.gpgSign": "false",
	};
	for (const setting of Object.entries(settings)) git("config", ...setting);
	function commit() {
		git("add", ".");
		git("commit", "--quiet", "--message=Test");
	}
	commit();
	return { git, commit };
}
