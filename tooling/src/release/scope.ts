// pnpm release:scope @SCOPE OWNER/REPO: names the packages for npm, and points them at their GitHub repository.
// Config folders, session entries and commands keep their names, so nothing that users have stored moves.
import { globSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { fail, ROOT, readPackages } from "./packages.ts";

const [scope = "", repository = ""] = process.argv.slice(2);
if (!/^@[a-z\d][a-z\d._-]*$/.test(scope) || !/^[\w-]+\/[\w.-]+$/.test(repository))
	fail("Usage: pnpm release:scope @SCOPE OWNER/REPO, with a lower-case npm scope and a GitHub repository");

const GIT_SOURCE = /(?<=[ "]git:)[\w.]+\/[\w-]+\/[\w.-]+/g;

function rewrite(file: string, change: (text: string) => string): void {
	writeFileSync(join(ROOT, file), change(readFileSync(join(ROOT, file), "utf8")));
}

const naming = globSync(["README.md", ".changeset/*.{md,json}", "packages/*/README.md"], { cwd: ROOT });
for (const { folder, name } of readPackages()) {
	const scoped = `${scope}/${basename(name)}`;
	rewrite(`${folder}/package.json`, (text) => {
		// npm checks provenance against this, and resolves a README's links by it.
		const source = { type: "git", url: `git+https://github.com/${repository}.git`, directory: folder };
		return `${JSON.stringify({ ...JSON.parse(text), name: scoped, repository: source }, null, "\t")}\n`;
	});
	const asName = new RegExp(`(?<=["']|npm:)${name.replaceAll(".", "\\.")}(?=["'#@])`, "g");
	for (const file of naming)
		rewrite(file, (text) => text.replace(asName, scoped).replace(GIT_SOURCE, `github.com/${repository}`));
	console.log(`${name} is now ${scoped}`);
}
