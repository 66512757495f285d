// The release scripts, in a copy of the repository. `pnpm test:release` takes them as far as a registry.
import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { createScratch } from "../src/harness/vitest.ts";
import { readPackages } from "../src/release/packages.ts";
import { copyCheckout } from "../test/checkout.ts";

function checkout() {
	const scratch = createScratch();
	const { git, commit } = copyCheckout(scratch.cwd);
	const push = () => git("update-ref", "refs/remotes/origin/main", "HEAD");
	push();
	scratch.write({ "packages/.DS_Store": "" });
	function run(script, ...args) {
		const options = { cwd: scratch.cwd, encoding: "utf8" };
		return spawnSync(process.execPath, [`tooling/src/release/${script}.ts`, ...args], options);
	}
	const edit = (file, change = (text) => `${text}// Changed.\n`) =>
		scratch.write({ [file]: change(scratch.read(file)) });
	const lacking = () => run("check").stderr.match(/pi-[\w-]+(?=, which)/g);
	return { ...scratch, commit, push, run, edit, lacking };
}

const nameOf = (folder) => readPackages().find((each) => each.folder === `packages/${folder}`).name;
const changeset = (...names) => `---\n${names.map((name) => `"${name}": patch\n`).join("")}---\n\nA fix.\n`;

test("a change to the core needs a changeset for each package that bundles it, and for no other", () => {
	const { run, edit, write, lacking } = checkout();
	edit("shared/test/text/text.test.ts");
	expect(run("check").status).toBe(0);
	edit("shared/src/outline/languages/go.ts");
	write({ ".changeset/core.md": changeset("@pi-lean/core") });
	expect([run("check").status, lacking()]).toEqual([1, ["pi-bulk-read", "pi-smart-reader"]]);
	write({ ".changeset/one.md": changeset(nameOf("bulk-read")) });
	expect(lacking()).toEqual(["pi-smart-reader"]);
	edit("packages/smart-reader/package.json", (text) => text.replace(/"version": "/, "$&9"));
	expect(run("check").status).toBe(0);
	edit("shared/src/text/format.ts");
	expect(lacking()).toEqual(["pi-auto-thinking", "pi-tool-stats", "pi-xray"]);
});

test("an earlier change's changeset does not cover a new one, and a bad base is named", () => {
	const { run, edit, write, commit, push, lacking } = checkout();
	write({ ".changeset/old.md": changeset(nameOf("xray")) });
	commit();
	push();
	edit("packages/xray/src/measure/row.ts");
	commit();
	expect(lacking()).toEqual(["pi-xray"]);
	expect(run("check", "nowhere")).toMatchObject({
		status: 1,
		stderr: expect.stringContaining('"nowhere" is not a commit'),
	});
});

test("a scope renames the packages wherever they are named, and can be changed again", () => {
	const { run, read, write } = checkout();
	write({ ".changeset/one.md": changeset(nameOf("xray")) });
	expect([run("scope", "Acme", "acme/lean").status, run("scope", "@first", "first/try").status]).toEqual([1, 0]);
	run("scope", "@acme", "acme/lean");
	expect(JSON.parse(read("packages/smart-reader/package.json"))).toMatchObject({
		name: "@acme/pi-smart-reader",
		bin: { "pi-smart-reader": "./dist/cli.js" },
		repository: { url: "git+https://github.com/acme/lean.git", directory: "packages/smart-reader" },
	});
	expect(read(".changeset/one.md")).toBe(changeset("@acme/pi-xray"));
	expect(read("README.md")).toContain("pi install git:github.com/acme/lean\n");
	expect(read("packages/auto-thinking/README.md")).toContain('from "@acme/pi-auto-thinking"');
});

test("publishing stops before npm is asked, without a scope or without the tarballs", () => {
	const { run, edit } = checkout();
	edit("packages/auto-thinking/package.json", (text) => text.replace(/"name": ".*"/, '"name": "pi-auto-thinking"'));
	expect(run("publish", "out")).toMatchObject({ status: 1, stderr: expect.stringContaining("Choose a scope first") });
	run("scope", "@acme", "acme/lean");
	expect(run("publish", "out")).toMatchObject({
		status: 1,
		stderr: expect.stringContaining("Run pnpm release:pack first"),
	});
});
