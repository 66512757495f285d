// pnpm bench:line-numbers: the tokens of bulk_read's text, headers included, over those of the bare files.
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { getPackageDir } from "@earendil-works/pi-coding-agent";
import { sum } from "@pi-lean/core/text";
import { REPO_ROOT, startPi } from "../harness/index.ts";
import { countTokens } from "../tokens.ts";

const UNLIMITED = 100_000_000;
const PATTERNS = ["dist/core/*.js", "docs/*.md"];

using pi = await startPi({ packages: [join(REPO_ROOT, "packages/bulk-read")], contextWindow: UNLIMITED });
const rows: object[] = [];
for (const pattern of PATTERNS) {
	const paths = globSync(pattern, { cwd: getPackageDir() });
	const files = paths.map((path) => [path, readFileSync(join(getPackageDir(), path), "utf8")] as const);
	pi.write(Object.fromEntries(files));
	const bareTokens = sum(files.map(([, text]) => countTokens(text)));
	async function added(number_all: boolean): Promise<string> {
		const { text } = await pi.call(["bulk_read", { paths, mode: "full", max_chars: UNLIMITED, number_all }]);
		return `${(100 * (countTokens(text) / bareTokens - 1)).toFixed(1)}%`;
	}
	rows.push({ pattern, files: paths.length, "by default": await added(false), number_all: await added(true) });
}
console.table(rows);
