// pnpm test:release: scope, version, pack and publish, in a copy of the repository and to a registry on loopback.
import { execFileSync, execSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { globSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { createScratch, REPO_ROOT, runPi } from "../src/harness/vitest.ts";
import { copyCheckout, PNPM } from "../test/checkout.ts";
import { expectToWork, FILES, PACKAGES } from "../test/packages.ts";

const VERDACCIO = "verdaccio@6.10.4";
const yaml = createRequire(join(REPO_ROOT, "shared/package.json"))("yaml");
const WORKFLOW = yaml.parse(readFileSync(join(REPO_ROOT, ".github/workflows/release.yml"), "utf8"));
const [INSTALL, PUBLISH, PUSH_TAGS, ...OTHER_COMMANDS] = WORKFLOW.jobs.publish.steps.filter(({ run }) => run);
/** Only a CI provider can sign provenance. */
const UNSIGNED = { PNPM_CONFIG_PROVENANCE: "false" };

async function freePort() {
	const server = createServer().listen(0, "127.0.0.1");
	await once(server, "listening");
	const { port } = server.address();
	await once(server.close(), "close");
	return port;
}

/** It has no uplink. The variables point npm and pnpm at it, and at none of the user's settings or tokens. */
async function startRegistry() {
	const { cwd, home, write } = createScratch({ "package.json": "{}" });
	const host = `127.0.0.1:${await freePort()}`;
	const packages = { "**": { access: "$all", publish: "$all" } };
	write({
		"config.json": JSON.stringify({ storage: "storage", listen: host, packages, web: { enable: false } }),
		[join(home, ".npmrc")]: `registry=http://${host}/\n//${host}/:_authToken=unused\n`,
	});
	execSync(`npm install --prefer-offline --ignore-scripts ${VERDACCIO}`, { cwd, stdio: "pipe" });
	const program = join(cwd, "node_modules/verdaccio/bin/verdaccio");
	const server = spawn(process.execPath, [program, "--config", "config.json"], { cwd, stdio: "ignore" });
	onTestFinished(() => server.kill());
	// The registry closes an idle connection while a command blocks this process, so none is kept.
	const get = (path) => fetch(`http://${host}/${path}`, { headers: { connection: "close" } });
	await vi.waitFor(() => get("-/ping"), { timeout: 120_000, interval: 250 });
	const env = { PATH: process.env.PATH, HOME: home, npm_config_userconfig: join(home, ".npmrc") };
	expect(execSync("pnpm config get registry", { cwd, env, encoding: "utf8" }).trim()).toBe(`http://${host}/`);
	const tagsOf = async (name) => (await (await get(`@rehearsal%2f${name}`)).json())["dist-tags"];
	return { env, tagsOf };
}

/** The maintainer's repository, with a scope and no changeset waiting. */
function scopedRepository() {
	const { cwd, home, read, write } = createScratch();
	const { git, commit } = copyCheckout(cwd);
	const pnpm = (command) => execSync(`${PNPM} ${command}`, { cwd, encoding: "utf8", stdio: "pipe" });
	const manifestOf = (folder) => `packages/${folder}/package.json`;
	for (const file of git("ls-files", ".changeset/*.md", ".changeset/pre.json").split("\n").filter(Boolean))
		rmSync(join(cwd, file));
	pnpm("install --frozen-lockfile --prefer-offline");
	pnpm("release:scope @rehearsal rehearsal/pi-lean");
	commit();
	return {
		cwd,
		temp: home,
		git,
		pnpm,
		read,
		versionOf: (folder) => JSON.parse(read(manifestOf(folder))).version,
		setVersion(folder, version) {
			write({ [manifestOf(folder)]: read(manifestOf(folder)).replace(/(?<="version": ")[^"]+/, version) });
			commit();
		},
		change(folder, bump) {
			const name = `.changeset/${folder}-${bump}.md`;
			write({ [name]: `---\n"@rehearsal/pi-${folder}": ${bump}\n---\n\nA rehearsed change.\n` });
			pnpm("changeset version");
			pnpm("lint");
			commit();
		},
	};
}

/** The workflow's publish job, in a clone of its own where nothing is built and git knows no user. */
function publishJob(repository, registry) {
	const { cwd } = createScratch();
	const git = (...args) => execFileSync("git", args, { cwd, stdio: "pipe" });
	git("clone", repository.cwd, ".");
	git("config", "user.useConfigOnly", "true");
	function run(step, env) {
		const { status, stdout, stderr } = spawnSync("bash", ["-ec", step.run], { cwd, env, encoding: "utf8" });
		return { status, output: stdout + stderr };
	}
	// The install alone needs the user's own registry.
	expect(run(INSTALL, process.env)).toMatchObject({ status: 0 });
	const tags = () => repository.git("tag").split("\n");
	function publish(changedEnv) {
		git("pull", "--ff-only");
		const before = tags();
		const env = { ...registry.env, RUNNER_TEMP: repository.temp };
		const result = run(PUBLISH, { ...env, ...PUBLISH.env, ...changedEnv });
		expect(run(PUSH_TAGS, env)).toMatchObject({ status: 0 });
		return { ...result, tagged: tags().filter((tag) => !before.includes(tag)) };
	}
	/** What a build or the `node` package's install script would leave. */
	const tracesOfScripts = (root = cwd) => globSync(["packages/*/dist", "node_modules/node/bin/node"], { cwd: root });
	return { publish, tracesOfScripts };
}

test("the workflow's publish job publishes and tags what is new, and sends every pre-release to next", async () => {
	const registry = await startRegistry();
	const repository = scopedRepository();
	const { pnpm, read, versionOf, setVersion, change } = repository;
	const { tagsOf } = registry;
	const { publish, tracesOfScripts } = publishJob(repository, registry);
	const tarballs = join(repository.temp, "tarballs");
	mkdirSync(tarballs);
	const pack = () => pnpm(`release:pack "${tarballs}"`);
	function published() {
		const { status, output, tagged } = publish(UNSIGNED);
		expect(status, output).toBe(0);
		return tagged;
	}
	expect(OTHER_COMMANDS).toEqual([]);
	pnpm("lint");
	pnpm("exec vitest list --filesOnly");

	// With the workflow's own variables, it publishes with provenance or not at all.
	setVersion("tool-stats", "7.0.0-beta.0");
	pack();
	expect(publish()).toEqual({ status: 1, output: expect.stringContaining("ERR_PNPM_PROVENANCE"), tagged: [] });
	expect(await tagsOf("pi-xray")).toBeUndefined();

	// The first release, where one package starts with a pre-release. The registry gives a new package a `latest`.
	expect(published()).toHaveLength(PACKAGES.length);
	expect(await tagsOf("pi-tool-stats")).toEqual({ latest: "7.0.0-beta.0", next: "7.0.0-beta.0" });
	expect(published()).toEqual([]);

	// A fix to one package, and a pre-release that is made outside pre mode.
	const [bulkRead, smartReader] = [versionOf("bulk-read"), versionOf("smart-reader")];
	change("xray", "patch");
	setVersion("smart-reader", "8.0.0-rc.1");
	pack();
	expect(published()).toEqual(["@rehearsal/pi-smart-reader@8.0.0-rc.1", `@rehearsal/pi-xray@${versionOf("xray")}`]);
	expect(read("packages/xray/CHANGELOG.md")).toContain("A rehearsed change.");
	expect(await tagsOf("pi-xray")).toEqual({ latest: versionOf("xray") });
	expect(await tagsOf("pi-smart-reader")).toEqual({ latest: smartReader, next: "8.0.0-rc.1" });

	// Pre mode, also for the package that has had only pre-releases.
	pnpm("changeset pre enter beta");
	change("bulk-read", "minor");
	change("tool-stats", "patch");
	pack();
	expect(published()).toEqual([
		expect.stringMatching(/^@rehearsal\/pi-bulk-read@.*-beta\.0$/),
		"@rehearsal/pi-tool-stats@7.0.0-beta.1",
	]);
	expect(await tagsOf("pi-bulk-read")).toEqual({ latest: bulkRead, next: versionOf("bulk-read") });
	expect(await tagsOf("pi-tool-stats")).toEqual({ latest: "7.0.0-beta.0", next: "7.0.0-beta.1" });

	// A tag that git refuses is not passed over.
	setVersion("smart-reader", "8.0.0-rc.2");
	pack();
	expect(publish({ ...UNSIGNED, GIT_COMMITTER_NAME: undefined, GIT_COMMITTER_EMAIL: undefined })).toEqual({
		status: 1,
		output: expect.stringContaining("Published, but not tagged: @rehearsal/pi-smart-reader@8.0.0-rc.2"),
		tagged: [],
	});

	expect(tracesOfScripts(repository.cwd)).toHaveLength(PACKAGES.length + 1);
	expect(tracesOfScripts()).toEqual([]);

	const user = createScratch(FILES);
	const inherited = Object.keys(process.env).filter((name) => /^npm_config_/i.test(name));
	const env = { ...Object.fromEntries(inherited.map((name) => [name, undefined])), ...registry.env, ...user.env };
	await runPi(user, ["install", "npm:@rehearsal/pi-xray"], { env: { ...env, PI_OFFLINE: undefined } });
	await expectToWork(
		user,
		PACKAGES.filter(({ folder }) => folder === "xray"),
	);
});
