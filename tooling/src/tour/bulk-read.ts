import { cpSync, globSync } from "node:fs";
import { join } from "node:path";
import { getPackageDir } from "@earendil-works/pi-coding-agent";
import type { Pi } from "../harness/index.ts";
import { countTokens } from "../tokens.ts";
import { heading, showCall, showSaving } from "./show.ts";

const COPIED = ["package.json", "docs/extensions.md", "dist/core/tools/{edit,read,truncate,write}.js"];

export async function bulkReadStep(pi: Pi, file: string): Promise<void> {
	heading("pi-bulk-read");
	const copies = globSync(COPIED, { cwd: getPackageDir() }).map((path) => {
		const copy = join(pi.cwd, "pi", path);
		cpSync(join(getPackageDir(), path), copy);
		return copy;
	});
	const maps = await showCall(pi, "One call maps code, Markdown and JSON: here, copies of pi's own files.", [
		"bulk_read",
		{ paths: ["pi/dist/**/*.js", "pi/docs/*.md", "pi/package.json"], mode: "outline" },
	]);
	showSaving(`the ${copies.length} files whole`, countTokens(copies.map(pi.read).join("\n")), maps.text);
	await showCall(pi, "A key, a missing file and a whole file, in a budget of 1,000 characters.", [
		"bulk_read",
		{ paths: ["pi/package.json#bin", "missing.txt", file], mode: "full", max_chars: 1000 },
	]);
}
