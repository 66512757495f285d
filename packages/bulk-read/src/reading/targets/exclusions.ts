// The `!pattern` entries of a call, which leave files out of all its other paths.
import { sep } from "node:path";
import { displayPath, resolvePath } from "@pi-lean/core/files";
import { compileExclusion, forEachInTime, isNameGlob } from "@pi-lean/core/files/glob";
import { messageOf } from "@pi-lean/core/text";
import type { Target } from "./target.ts";

const MAX_PATTERNS = 100;
/**
 * A pattern that takes a few milliseconds for each name stays under the time limit for a single match, and could still
 * take minutes in all. So the time that matches take beyond SLOW_MATCH_MS is added up, and limited too.
 */
const SLOW_MATCH_MS = 2;
const MAX_SLOW_MATCHING_MS = 1000;
const TOO_SLOW = "the pattern takes too long to match, and was not applied; use fewer wildcards";

export type Exclusions = Awaited<ReturnType<typeof createExclusions>>;

/** Compiles a `!pattern` into a test of paths, which must be spelt as `displayPath` spells them. */
async function matcherFor(written: string, cwd: string): Promise<(path: string) => boolean> {
	const pattern = written.slice(1).replaceAll(sep, "/");
	if (!pattern) throw new Error("a pattern must follow the !");
	// Such a pattern is not tied to the working folder, so it also holds for files outside that folder.
	if (isNameGlob(pattern) || pattern.startsWith("**/")) return compileExclusion(pattern);
	const path = displayPath(await resolvePath(pattern, cwd), cwd);
	const matches = compileExclusion(path);
	// Resolving turned `./build` into `build`, which must still match only in the working folder.
	return isNameGlob(path) ? (file) => matches(file.split("/", 1)[0] ?? "") : matches;
}

export async function createExclusions(patterns: string[], cwd: string, signal?: AbortSignal) {
	const matchers = new Map<string, (path: string) => boolean>();
	const failures = new Map<string, string>();
	const matchedPatterns = new Set<string>();
	for (const pattern of patterns.slice(0, MAX_PATTERNS)) {
		try {
			matchers.set(pattern, await matcherFor(pattern, cwd));
		} catch (error) {
			failures.set(pattern, messageOf(error));
		}
	}
	const firstOverLimit = patterns[MAX_PATTERNS];
	if (firstOverLimit) failures.set(firstOverLimit, `only the ${MAX_PATTERNS} patterns before this one were applied`);

	async function filesMatching(matches: (path: string) => boolean, files: string[]): Promise<Set<string>> {
		const matching = new Set<string>();
		let slowMs = 0;
		function refuse(): never {
			throw new Error(TOO_SLOW);
		}
		function match(file: string): void {
			const started = performance.now();
			if (matches(displayPath(file, cwd))) matching.add(file);
			slowMs = Math.max(0, slowMs + performance.now() - started - SLOW_MATCH_MS);
			if (slowMs > MAX_SLOW_MATCHING_MS) refuse();
		}
		await forEachInTime(files, match, refuse, signal);
		return matching;
	}

	return {
		/** Those of the absolute paths that no pattern leaves out. */
		async keep(files: string[]): Promise<string[]> {
			const leftOut = new Set<string>();
			for (const [pattern, matches] of matchers) {
				try {
					for (const file of await filesMatching(matches, files)) {
						leftOut.add(file);
						matchedPatterns.add(pattern);
					}
				} catch (error) {
					signal?.throwIfAborted();
					matchers.delete(pattern);
					failures.set(pattern, messageOf(error));
				}
			}
			return files.filter((file) => !leftOut.has(file));
		},
		/** A problem for each pattern that is invalid, too slow, or matches no file. */
		problems: (): Target[] => [
			...[...failures].map(([path, problem]) => ({ path, problem })),
			...[...matchers.keys()]
				.filter((pattern) => !matchedPatterns.has(pattern))
				.map((path) => ({ path, problem: "it matches none of the files that the other paths name" })),
		],
	};
}
