// pnpm release:publish DIR: has Changesets publish the tarballs in DIR whose versions npm lacks, and tag them in git.
// Left to itself, `changeset publish` would build each package again, and would send a pre-release to `latest` when it
// is made outside pre mode or the package has had only pre-releases. So its plan is amended before it is carried out.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fail, ROOT, readPackages } from "./packages.ts";

interface Release {
	name: string;
	version: string;
}

/** The file that `changeset publish-plan` writes. Releases come in groups, with dependencies first. */
interface PlanFile {
	plan: Release[][];
}

/** Not through `pnpm exec`, which may first install the whole workspace and run its scripts. */
function changeset(...args: string[]): void {
	const program = join(ROOT, "node_modules/@changesets/cli/bin.js");
	const { status } = spawnSync(process.execPath, [program, ...args], { cwd: ROOT, stdio: "inherit" });
	if (status !== 0) fail(`changeset ${args[0]} failed.`);
}

const tarballOf = ({ name, version }: Release): string => `${name.slice(1).replace("/", "-")}-${version}.tgz`;
const distTagOf = ({ version }: Release): string => (/^[\d.]+-/.test(version) ? "next" : "latest");

const [typed = fail("Usage: pnpm release:publish DIR, after pnpm release:pack DIR")] = process.argv.slice(2);
const folder = resolve(ROOT, typed);
const packages = readPackages();
const unscoped = packages.find(({ name }) => !name.startsWith("@"));
if (unscoped) fail(`${unscoped.name} on npm is another author's. Choose a scope first: see docs/releasing.md.`);
const missing = packages.map(tarballOf).find((tarball) => !existsSync(join(folder, tarball)));
if (missing) fail(`${missing} is not in ${folder}. Run pnpm release:pack first.`);

// This is the name under which `--from-pack-dir` looks for the plan.
const planPath = join(folder, "publish-plan.json");
changeset("publish-plan", "--output", planPath);
const planned: PlanFile = JSON.parse(readFileSync(planPath, "utf8"));
const plan = planned.plan.map((group) =>
	group.map((release) => ({ ...release, tag: distTagOf(release), tarball: { path: tarballOf(release) } })),
);
writeFileSync(planPath, JSON.stringify({ ...planned, plan }));
changeset("publish", "--from-pack-dir", folder);

// Changesets reports success even when git refused a tag, as git does when it has no name and email to put on it.
const gitTags = execFileSync("git", ["tag"], { cwd: ROOT, encoding: "utf8" }).split("\n");
const untagged = plan
	.flat()
	.map(({ name, version }) => `${name}@${version}`)
	.filter((tag) => !gitTags.includes(tag));
if (untagged.length > 0)
	fail(`Published, but not tagged: ${untagged.join(", ")}. Check git's user, then run pnpm changeset git-tag.`);
