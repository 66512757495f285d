// pnpm release:check [BASE]: fails if a package has changed since BASE (origin/main), also through the core, and has no changeset.
// The core is bundled and private, so Changesets itself does not see that a change to it reaches users.
import { execFileSync } from "node:child_process";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fail, ROOT, readPackages } from "./packages.ts";
import { sourcesOf } from "./sources.ts";

/** Changes that reach every package: the versions of the bundled libraries, and the build. */
const IN_EVERY_PACKAGE = /^shared\/package\.json$|^tooling\/src\/build\//;

const git = (...args: string[]) => execFileSync("git", args, { cwd: ROOT, encoding: "utf8", stdio: "pipe" }).trim();

function forkPoint(base: string): string {
	try {
		return git("merge-base", "--end-of-options", base, "HEAD");
	} catch {
		return fail(`"${base}" is not a commit that shares history with this one. Usage: pnpm release:check [BASE]`);
	}
}

const since = forkPoint(process.argv[2] ?? "origin/main");
const changed = [
	git("diff", "--name-only", "-z", since),
	git("ls-files", "--others", "--exclude-standard", "-z"),
].flatMap((names) => names.split("\0"));
const named = globSync(".changeset/**/*.md", { cwd: ROOT })
	.filter((file) => changed.includes(file.replaceAll("\\", "/")))
	.flatMap(
		(file) =>
			readFileSync(join(ROOT, file), "utf8")
				.split("---")[1]
				?.match(/[@\w./-]+(?=["']?\s*:)/g) ?? [],
	);

const lacking = readPackages().flatMap(({ folder, name }) => {
	const sources = sourcesOf(folder);
	const cause = changed.find((file) => sources.has(file) || IN_EVERY_PACKAGE.test(file));
	const isVersioned = /^\+\s*"version":/m.test(git("diff", since, "--", `${folder}/package.json`));
	return cause && !isVersioned && !named.includes(name) ? `  ${name}, which ${cause} goes into` : [];
});
if (lacking.length > 0) fail(`No changeset names:\n${lacking.join("\n")}\nRun pnpm changeset.`);
console.log(`Every package that has changed since ${since.slice(0, 7)} has a changeset.`);
