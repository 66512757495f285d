// The parsers' workers, in the built packages.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createScratch, REPO_ROOT, startPi } from "../src/harness/vitest.ts";
import { sourcesOf } from "../src/release/sources.ts";

const READERS = ["smart-reader", "bulk-read"].map((name) => join(REPO_ROOT, "packages", name));

test("no worker starts with pi, and both readers parse before and after /reload", async () => {
	const started = [];
	const onWorker = (worker) => started.push(worker);
	process.on("worker", onWorker);
	onTestFinished(() => void process.off("worker", onWorker));
	const pi = await startPi({ packages: READERS });
	await pi.run("Hello.", ["Hello."]);
	expect(started).toEqual([]);
	for (const name of ["before", "after"]) {
		pi.write({ "A.kt": `class ${name} {\n  val x = 1\n  @Foo`, "a.py": `def ${name}(): pass`, "a.yaml": `${name}: 1` });
		const [one, many] = await pi.run("Look.", [
			[
				["smart_read", { path: "A.kt", mode: "skeleton" }],
				["bulk_read", { paths: ["a.py", "a.yaml"], mode: "outline" }],
			],
		]);
		expect(one.text).toContain(`\n1-3 class ${name}\n`);
		expect(many.text).toMatch(new RegExp(`\\n1 def ${name}\\(\\)\\n.*\\n1 ${name}: 1$`));
		await pi.session.reload();
	}
	expect(started.length).toBeGreaterThanOrEqual(3);
});

test("only pi-bulk-read has the document parsers, and a release follows each worker's entry", () => {
	const workersIn = (folder) =>
		readdirSync(join(folder, "dist")).flatMap((file) => /^(\w+)-worker-/.exec(file)?.[1] ?? []);
	expect(READERS.map(workersIn)).toEqual([
		["code", "index"],
		["code", "document"],
	]);
	const hasYaml = (folder) => /^## yaml$/m.test(readFileSync(join(folder, "dist/THIRD-PARTY-LICENSES.md"), "utf8"));
	expect(READERS.map(hasYaml)).toEqual([false, true]);
	const has = (file) =>
		["smart-reader", "bulk-read"].map((name) => sourcesOf(`packages/${name}`).has(`shared/src/outline/${file}`));
	expect(has("entries/collect-entries.ts")).toEqual([true, true]);
	expect(has("documents/yaml.ts")).toEqual([false, true]);
});

test("a worker is built in a folder whose name looks like a glob", () => {
	const { cwd } = createScratch({
		"copy (1)/package.json": JSON.stringify({ name: "pi-probe", type: "module" }),
		"copy (1)/src/extension.ts": 'export default () => new URL("./word-worker.ts", import.meta.url);',
		"copy (1)/src/word-worker.ts": 'console.log("word");',
	});
	execFileSync(process.execPath, [join(REPO_ROOT, "tooling/src/build/build.ts")], { cwd: join(cwd, "copy (1)") });
	expect(readdirSync(join(cwd, "copy (1)/dist"))).toContainEqual(expect.stringMatching(/^word-worker-[\w-]+\.js$/));
});

test("/reload runs the new worker after a rebuild that changed nothing else", async () => {
	const probe = createScratch({
		"package.json": JSON.stringify({ name: "pi-probe", type: "module", pi: { extensions: ["./dist/pi-probe.ts"] } }),
		"src/extension.ts": `import { once } from "node:events";
			import { Worker } from "node:worker_threads";
			export default (pi) => pi.registerCommand("probe", {
				async handler(_, ctx) {
					const worker = new Worker(new URL("./word-worker.ts", import.meta.url), { execArgv: [] });
					ctx.ui.notify((await once(worker, "message"))[0]);
				},
			});`,
	});
	function buildWith(word) {
		probe.write({
			"src/word-worker.ts": `import { parentPort } from "node:worker_threads"; parentPort.postMessage("${word}");`,
		});
		execFileSync(process.execPath, [join(REPO_ROOT, "tooling/src/build/build.ts")], { cwd: probe.cwd });
	}
	buildWith("old");
	const pi = await startPi({ packages: [probe.cwd] });
	expect(await pi.command("/probe")).toMatchObject([{ text: "old" }]);
	buildWith("new");
	await pi.session.reload();
	expect(await pi.command("/probe")).toMatchObject([{ text: "new" }]);
});
