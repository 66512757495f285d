// git's ignore rules, which belong to the folder that they stand in.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { dirname, join, sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import { decodeText } from "../../text/index.ts";

export interface IgnoreRule {
	/** Ends in a separator. */
	folder: string;
	patterns: Ignore;
}

/** The rules, innermost first, with those of one more folder. */
export async function withRulesOf(folder: string, outer: IgnoreRule[], file = ".gitignore"): Promise<IgnoreRule[]> {
	const bytes = await readFile(join(folder, file)).catch(() => undefined);
	if (!bytes) return outer;
	const patterns = ignore({ ignorecase: false, allowRelativePaths: true }).add(decodeText(bytes));
	return [{ folder: join(folder, sep), patterns }, ...outer];
}

export function isIgnored(rules: readonly IgnoreRule[], path: string, isFolder: boolean): boolean {
	for (const { folder, patterns } of rules) {
		const inside = path.slice(folder.length).split(sep).join("/");
		const { ignored, unignored } = patterns.test(isFolder ? `${inside}/` : inside);
		if (ignored || unignored) return ignored;
	}
	return false;
}

/** The rules that reach `base` from above: from its repository's root, or from `cwd` when it is in none. */
export async function rulesAbove(base: string, cwd: string): Promise<IgnoreRule[]> {
	const lineage = [base];
	for (let folder = base; folder !== dirname(folder); folder = dirname(folder)) lineage.push(dirname(folder));
	const root = lineage.find((folder) => existsSync(join(folder, ".git"))) ?? (lineage.includes(cwd) ? cwd : base);
	let rules = await withRulesOf(root, [], ".git/info/exclude");
	for (const folder of lineage.slice(0, lineage.indexOf(root)).reverse()) {
		rules = await withRulesOf(dirname(folder), rules);
		// The pattern has named this ignored folder, so what is in it is wanted.
		if (isIgnored(rules, folder, true)) rules = [];
	}
	return rules;
}
