// The tarballs as users get them, outside the checkout.
import { execSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { publint } from "publint";
import { afterAll, beforeAll, expect, test } from "vitest";
import { createScratch as createLastingScratch } from "../src/harness/index.ts";
import { createScratch, REPO_ROOT, runPi } from "../src/harness/vitest.ts";
import { readPackages } from "../src/release/packages.ts";
import { online, PNPM } from "./checkout.ts";
import { expectToWork, FILES, PACKAGES } from "./packages.ts";

const NEEDED =
	/^(package\.json|README\.md|CHANGELOG\.md|LICENSE|config\.schema\.json|dist\/([\w-]+\.js|pi-[\w-]+\.ts|index\.d\.ts|THIRD-PARTY-LICENSES\.md|grammars\/\w+\.wasm\.br))$/;

const packed = createLastingScratch();
beforeAll(() => void execSync(`${PNPM} release:pack "${packed.cwd}"`, { cwd: REPO_ROOT, stdio: "pipe" }), 300_000);
afterAll(packed.remove);

const manifestOf = (folder) => JSON.parse(readFileSync(join(REPO_ROOT, "packages", folder, "package.json"), "utf8"));
const tarballName = (folder) => readdirSync(packed.cwd).find((file) => file.includes(`pi-${folder}-`));
const tarballOf = (folder) => join(packed.cwd, tarballName(folder));

test("every package is checked here", () => {
	expect(PACKAGES.map(({ folder }) => `packages/${folder}`).sort()).toEqual(readPackages().map(({ folder }) => folder));
});

test.for(PACKAGES)("the tarball of $folder works alone in pi", async (each) => {
	const scratch = createScratch(FILES);
	const source = `npm:${manifestOf(each.folder).name}@file:${tarballOf(each.folder)}`;
	await runPi(scratch, ["install", source], { env: online() });
	await expectToWork(scratch, [each]);
});

test.for(PACKAGES)(
	"the tarball of $folder passes publint, and holds what is needed with its licences",
	async ({ folder }) => {
		const tarball = new Uint8Array(readFileSync(tarballOf(folder))).buffer;
		expect((await publint({ pack: { tarball }, level: "warning", strict: true })).messages).toEqual([]);

		const tar = (options, member = "") =>
			execSync(`tar ${options} ${tarballName(folder)} ${member}`, {
				cwd: packed.cwd,
				encoding: "utf8",
				maxBuffer: 1 << 26,
			});
		const files = tar("-tf").match(/(?<=^package\/)\S+/gm);
		expect(files.filter((file) => !NEEDED.test(file))).toEqual([]);
		expect(files).toEqual(expect.arrayContaining(["LICENSE", "README.md", "CHANGELOG.md"]));

		// The bundler heads a module with its path, unless it drops the first statement, as it can with zod.
		const code = tar("-xOf", files.flatMap((file) => (file.endsWith(".js") ? `package/${file}` : [])).join(" "));
		const libraries = new Set(code.match(/(?<=^\/\/.*\/node_modules\/)(@[^/]+\/)?[^./@][^/]*/gm));
		expect(libraries).toContain("@exodus/bytes");
		const grammars = files.includes("dist/grammars/go.wasm.br") ? ["tree-sitter-go"] : [];
		const licences = tar("-xOf", "package/dist/THIRD-PARTY-LICENSES.md");
		for (const name of [...libraries, ...grammars, "zod"]) expect(licences).toContain(`## ${name}\n`);
	},
);

/** Installs the tarball with npm, and compiles `script` against its types. `run` uses the oldest Node that it allows. */
function useAsLibrary(folder, script) {
	const { name, engines } = manifestOf(folder);
	const { cwd } = createScratch({
		...FILES,
		"package.json": '{"type":"module"}',
		"use.ts": script.replace("NAME", name),
	});
	const exec = (command) => execSync(command, { cwd, encoding: "utf8", stdio: "pipe" });
	exec(`npm install --prefer-offline "${tarballOf(folder)}"`);
	exec("tsc --strict --module nodenext --target es2023 use.ts");
	const oldest = engines.node.replace(">=", "");
	const run = (command) => exec(`npx --yes --prefer-offline --package node@${oldest} -- ${command}`);
	expect(run("node --version").trim()).toBe(`v${oldest}`);
	expect(run("node use.js")).toBe(exec("node use.js"));
	return { run, installed: readdirSync(join(cwd, "node_modules")).filter((each) => !/^[.@]|^pi-/.test(each)) };
}

test("pi-smart-reader's library, types and command work without pi", () => {
	const script = `import { SmartParser, SymbolExtractor } from "NAME";
const parser = new SmartParser();
await parser.initialize();
const names: string[] = new SymbolExtractor(parser).extractSymbol("const a = 1; \\nconst b = () => a;", "b").relatedSymbols;
console.log(names.join());`;
	const { run, installed } = useAsLibrary("smart-reader", script);
	expect([installed, run("node use.js")]).toEqual([["web-tree-sitter"], "a\n"]);
	expect(run("pi-smart-reader long.py step1")).toMatch(/^\[step1 · long.py · lines 13-24\]\ndef step1/);
});

test("pi-auto-thinking's library and types work without pi", () => {
	const script = `import { classifyPrompt } from "NAME";
const ratings: ("keep" | "low" | "medium" | "high" | "xhigh")[] = ["yes", "commit and push"].map(classifyPrompt);
console.log(ratings.join());`;
	const { run, installed } = useAsLibrary("auto-thinking", script);
	expect([installed, run("node use.js")]).toEqual([[], "keep,low\n"]);
});
