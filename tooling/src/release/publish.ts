// pnpm release:publish DIR: publishes the tarballs in DIR whose versions npm lacks, and tags each one in git.
// `changeset publish` would send a pre-release to `latest` when it is a package's first, or is made outside pre mode.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { fail, ROOT, readPackages } from "./packages.ts";

const [folder = fail("Usage: pnpm release:publish DIR, after pnpm release:pack DIR")] = process.argv.slice(2);
const shell = process.platform === "win32";

function isPublished(id: string): boolean {
	const { status, stdout, stderr } = spawnSync("npm", ["view", id, "version", "--json"], { encoding: "utf8", shell });
	if (status === 0) return stdout.trim() !== "";
	return stdout.includes('"E404"') ? false : fail(`Cannot tell whether ${id} is published:\n${stderr}`);
}

const releases = readPackages().map(({ name, version }) => {
	if (!name.startsWith("@")) fail(`${name} on npm is another author's. Choose a scope first: see docs/releasing.md.`);
	const tarball = `${name.slice(1).replace("/", "-")}-${version}.tgz`;
	return { id: `${name}@${version}`, tarball, tag: /^[\d.]+-/.test(version) ? "next" : "latest" };
});
const cwd = resolve(ROOT, folder);
const missing = releases.find(({ tarball }) => !existsSync(resolve(cwd, tarball)));
if (missing) fail(`${missing.tarball} is not in ${cwd}. Run pnpm release:pack first.`);

for (const { id, tarball, tag } of releases) {
	if (isPublished(id)) {
		console.log(`${id} is already published`);
		continue;
	}
	const args = ["publish", `./${tarball}`, "--access", "public", "--tag", tag];
	if (spawnSync("npm", args, { cwd, stdio: "inherit", shell }).status !== 0) fail(`${id} was not published.`);
	execFileSync("git", ["tag", id], { cwd: ROOT });
	console.log(`${id} is published as ${tag}, and tagged`);
}
