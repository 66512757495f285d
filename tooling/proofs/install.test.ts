// The tarballs as users get them, outside the checkout.
import { execSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { publint } from "publint";
import { afterAll, beforeAll, expect, test } from "vitest";
import { createScratch as createLastingScratch } from "../src/harness/index.ts";
import { createScratch, priced, REPO_ROOT, runPi, startPi } from "../src/harness/vitest.ts";
import { readPackages } from "../src/release/packages.ts";
import { online, PNPM } from "../test/checkout.ts";
import { expectToWork, FILES, PACKAGES } from "../test/packages.ts";

const NEEDED =
	/^(package\.json|README\.md|CHANGELOG\.md|LICENSE|config\.schema\.json|dist\/([\w.-]+\.js|pi-[\w-]+\.ts|index\.d\.ts|THIRD-PARTY-LICENSES\.md|node-sqlite3-wasm\.wasm|grammars\/\w+\.wasm\.br))$/;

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

/** Installs the tarball with npm. `run` uses the oldest Node that it allows. */
function installWithoutPi(folder, files) {
	const scratch = createScratch({ ...FILES, "package.json": '{"type":"module"}', ...files });
	const { cwd, agentDir } = scratch;
	const env = { ...process.env, PI_CODING_AGENT_DIR: agentDir };
	const exec = (command) => execSync(command, { cwd, env, encoding: "utf8", stdio: "pipe" });
	exec(`npm install --prefer-offline "${tarballOf(folder)}"`);
	const oldest = manifestOf(folder).engines.node.replace(">=", "");
	const run = (command) => exec(`npx --yes --prefer-offline --package node@${oldest} -- ${command}`);
	expect(run("node --version").trim()).toBe(`v${oldest}`);
	const installed = readdirSync(join(cwd, "node_modules")).filter((each) => !/^[.@]|^pi-/.test(each));
	return { scratch, exec, run, installed };
}

/** The same, and compiles `script` against the package's types. */
function useAsLibrary(folder, script) {
	const used = installWithoutPi(folder, { "use.ts": script.replace("NAME", manifestOf(folder).name) });
	used.exec("tsc --strict --module nodenext --target es2023 use.ts");
	expect(used.run("node use.js")).toBe(used.exec("node use.js"));
	return used;
}

/** A conversation in plain pi that is long enough to fold. Returns its folder and its cost. */
async function recordSession() {
	const pi = await startPi({ extensions: [priced], files: { ...FILES, "todo.md": "- Tidy\n" } });
	const edit = ["edit", { path: "a.md", edits: [{ oldText: "Title", newText: "Name" }] }];
	const calls = [["read", { path: "todo.md" }], ["bash", { command: "grep -Hn step long.py" }], edit];
	await pi.run("Tidy up.", [calls, ...Array(25).fill([["read", { path: "long.py" }]])]);
	return { folder: join(pi.agentDir, "sessions"), cost: pi.session.getSessionStats().cost };
}

test("pi-smart-reader's library, types and command work without pi", async () => {
	const script = `import { SmartParser, SymbolExtractor } from "NAME";
const parser = new SmartParser();
await parser.initialize();
const names: string[] = new SymbolExtractor(parser).extractSymbol("const a = 1; \\nconst b = () => a;", "b").relatedSymbols;
console.log(names.join());`;
	const { run, installed } = useAsLibrary("smart-reader", script);
	expect([installed, run("node use.js")]).toEqual([["web-tree-sitter"], "a\n"]);
	expect(run("pi-smart-reader long.py step1")).toMatch(/^\[step1 · long.py · lines 13-24\]\ndef step1/);
	expect(run("pi-smart-reader map --wait step1")).toMatch(/\nlong.py · .*13-24 def step1.*not kept on disk/s);
	const { folder } = await recordSession();
	expect(run(`pi-smart-reader what-if "${folder}"`)).toMatch(
		/^Folding would have saved about \$.*\nThat counts \d fold/,
	);
});

test("pi-tool-stats' command works without pi, and finds the sessions where pi's settings put them", async () => {
	const { scratch, run, installed } = installWithoutPi("tool-stats");
	const { folder, cost } = await recordSession();
	expect([installed, run("pi-tool-stats cost")]).toEqual([[], expect.stringContaining("record no request")]);
	scratch.write({ [join(scratch.agentDir, "settings.json")]: JSON.stringify({ sessionDir: folder }) });
	expect(run("pi-tool-stats cost 7")).toContain(`Total: $${cost.toFixed(2)}`);
	expect(JSON.parse(run("pi-tool-stats cost --json")).total).toBeCloseTo(cost, 10);
	expect(() => run("pi-tool-stats cost ages")).toThrow(/"ages" is not a period.*\nUsage/);
});

test("pi-auto-thinking's library and types work without pi", () => {
	const script = `import { classifyPrompt } from "NAME";
const ratings: ("keep" | "low" | "medium" | "high" | "xhigh")[] = ["yes", "commit and push"].map(classifyPrompt);
console.log(ratings.join());`;
	const { run, installed } = useAsLibrary("auto-thinking", script);
	expect([installed, run("node use.js")]).toEqual([[], "keep,low\n"]);
});
