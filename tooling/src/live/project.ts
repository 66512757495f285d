// The project that the model works in: a package with faults put into it, as a git repository with one commit.
import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import type { Scratch } from "../harness/index.ts";
import type { Fault, Series } from "./series.ts";

const COMMITTER = ["-c", "user.name=Maintainer", "-c", "user.email=maintainer@example.com"];

function git({ cwd, env }: Scratch, ...args: string[]): string {
	const options = { cwd, env: { ...process.env, ...env }, encoding: "utf8", maxBuffer: Infinity } as const;
	return execFileSync("git", ["-c", "core.fsmonitor=false", ...args], options);
}

function unpack(spec: string, { root, cwd }: Scratch): void {
	const tarball = execFileSync("npm", ["pack", spec, "--silent"], { cwd: root, encoding: "utf8" }).trim();
	execFileSync("tar", ["-xzf", tarball, "-C", cwd, "--strip-components=1"], { cwd: root });
	rmSync(join(root, tarball));
}

export function applyFault({ file, original, faulty }: Fault, scratch: Scratch): void {
	const pieces = scratch.read(file).split(original);
	if (pieces.length !== 2)
		throw new Error(`${file} holds ${original} ${pieces.length - 1} times, and must hold it once.`);
	scratch.write({ [file]: pieces.join(faulty) });
}

export function writeProjectWithoutFaults(series: Series, scratch: Scratch): void {
	if (series.package) unpack(series.package.spec, scratch);
	for (const path of series.package?.remove ?? []) rmSync(join(scratch.cwd, path), { recursive: true });
	scratch.write(series.files ?? {});
}

/** Returns the commit that the model starts from. The faults are part of it, so git's history does not show them. */
export function createProject(series: Series, scratch: Scratch): string {
	writeProjectWithoutFaults(series, scratch);
	for (const fault of series.tasks.flatMap(({ faults = [] }) => faults)) applyFault(fault, scratch);
	git(scratch, "init", "--quiet", "--initial-branch=main");
	git(scratch, "add", "--all");
	git(scratch, ...COMMITTER, "commit", "--quiet", "--allow-empty", "--message=Import the project");
	return git(scratch, "rev-parse", "HEAD").trim();
}

export function changesSince(commit: string, scratch: Scratch): string {
	git(scratch, "add", "--all");
	return git(scratch, "diff", "--cached", "--no-ext-diff", commit);
}
