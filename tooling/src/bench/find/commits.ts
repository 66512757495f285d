// The commits of a repository that make fair questions for a map.
import { execFileSync } from "node:child_process";
import { languageOfFile } from "@pi-lean/core/outline";

const MAX_CHANGED = 3;

export interface Commit {
	hash: string;
	subject: string;
	/** The source files that it changed, and that were there before. */
	changed: string[];
}

/** The benchmark's own rule, so that the product's cannot choose the questions. */
export const isTestPath = (path: string): boolean =>
	/(^|[/_.-])(tests?|specs?|unittests?|fixtures)([/_.-]|$)/i.test(path);

export const isCodePath = (path: string): boolean => languageOfFile(path) !== undefined;

export const git = (cwd: string, ...args: string[]): string =>
	execFileSync("git", ["-c", "core.quotePath=false", ...args], { cwd, encoding: "utf8", maxBuffer: 1 << 30 });

/** The latest that changed one to three source files, oldest first. No subject is left out for saying too little. */
export function commitsOf(repository: string, most: number): Commit[] {
	const log = git(repository, "log", "--no-merges", "--min-parents=1", "--no-renames", "--raw", "--format=%x00%H %s");
	const commits = log.split("\0").flatMap((entry) => {
		const [head = "", ...changes] = entry.trim().split("\n");
		// Each line has the modes before and after. That of a regular file starts with 100, unlike a submodule's.
		const sources = changes
			.map((line) => line.split("\t"))
			.filter(([modes = "", path = ""]) => /\b100\d{3} /.test(modes) && isCodePath(path) && !isTestPath(path));
		const changed = sources.flatMap(([modes, path]) => (modes?.startsWith(":100") && path) || []);
		const [, hash = "", subject] = /^(\w+) (.*)/s.exec(head) ?? [];
		return changed.length > 0 && sources.length <= MAX_CHANGED && subject ? { hash, subject, changed } : [];
	});
	return commits.slice(0, most).reverse();
}
