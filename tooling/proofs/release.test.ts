// pnpm test:release: scope, version, pack and publish, in a copy of the repository and to a registry on loopback.
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { createScratch, runPi } from "../src/harness/vitest.ts";
import { copyCheckout, PNPM } from "../test/checkout.ts";
import { expectToWork, FILES, PACKAGES } from "../test/packages.ts";

const VERDACCIO = "verdaccio@6.10.4";

async function freePort() {
	const server = createServer().listen(0, "127.0.0.1");
	await once(server, "listening");
	const { port } = server.address();
	await once(server.close(), "close");
	return port;
}

/** It has no uplink. The variables point npm at it, and at none of the user's settings or tokens. */
async function startRegistry() {
	const { cwd, write } = createScratch({ "package.json": "{}" });
	const host = `127.0.0.1:${await freePort()}`;
	const packages = { "**": { access: "$all", publish: "$all" } };
	write({
		"config.json": JSON.stringify({ storage: "storage", listen: host, packages, web: { enable: false } }),
		npmrc: `//${host}/:_authToken=unused\n`,
	});
	execSync(`npm install --prefer-offline --ignore-scripts ${VERDACCIO}`, { cwd, stdio: "pipe" });
	const program = join(cwd, "node_modules/verdaccio/bin/verdaccio");
	const server = spawn(process.execPath, [program, "--config", "config.json"], { cwd, stdio: "ignore" });
	onTestFinished(() => server.kill());
	await vi.waitFor(() => fetch(`http://${host}/-/ping`), { timeout: 60_000, interval: 250 });
	const inherited = Object.keys(process.env).filter((name) => /^npm_config_/i.test(name));
	const env = {
		...Object.fromEntries(inherited.map((name) => [name, undefined])),
		npm_config_registry: `http://${host}/`,
		npm_config_userconfig: join(cwd, "npmrc"),
		npm_config_cache: join(cwd, "cache"),
	};
	const tagsOf = async (name) => (await (await fetch(`http://${host}/@rehearsal%2f${name}`)).json())["dist-tags"];
	return { env, tagsOf };
}

test("a first release, a fix to one package and a pre-release each publish and tag what is new", async () => {
	const { env, tagsOf } = await startRegistry();
	const { cwd, home, read, write } = createScratch();
	const { git, commit } = copyCheckout(cwd);
	const pnpm = (command) => execSync(`${PNPM} ${command}`, { cwd, encoding: "utf8", stdio: "pipe" });
	const versionOf = (folder) => JSON.parse(read(`packages/${folder}/package.json`)).version;
	function change(folder, bump) {
		write({ [`.changeset/${folder}.md`]: `---\n"@rehearsal/pi-${folder}": ${bump}\n---\n\nA rehearsed change.\n` });
		pnpm("changeset version");
		pnpm("lint");
		commit();
	}
	function publish() {
		const before = git("tag").split("\n");
		const options = { cwd, env: { ...process.env, ...env }, encoding: "utf8", stdio: "pipe" };
		execSync(`node tooling/src/release/publish.ts "${home}"`, options);
		return git("tag")
			.split("\n")
			.filter((tag) => !before.includes(tag));
	}
	function release() {
		pnpm(`release:pack "${home}"`);
		return publish();
	}

	// Changesets that are waiting would move the other packages too.
	for (const file of git("ls-files", ".changeset/*.md", ".changeset/pre.json").split("\n").filter(Boolean))
		rmSync(join(cwd, file));
	pnpm("install --frozen-lockfile --prefer-offline");
	pnpm("release:scope @rehearsal rehearsal/pi-lean");
	commit();
	pnpm("lint");
	pnpm("turbo run test --dry-run");
	expect(release()).toHaveLength(PACKAGES.length);
	expect(publish()).toEqual([]);

	const first = versionOf("bulk-read");
	change("xray", "patch");
	expect(release()).toEqual([`@rehearsal/pi-xray@${versionOf("xray")}`]);
	expect(read("packages/xray/CHANGELOG.md")).toContain("A rehearsed change.");

	pnpm("changeset pre enter beta");
	change("bulk-read", "minor");
	expect(release()).toEqual([expect.stringMatching(/^@rehearsal\/pi-bulk-read@.*-beta\.0$/)]);
	expect(await tagsOf("pi-bulk-read")).toEqual({ latest: first, next: versionOf("bulk-read") });
	expect(await tagsOf("pi-xray")).toEqual({ latest: versionOf("xray") });

	const user = createScratch(FILES);
	await runPi(user, ["install", "npm:@rehearsal/pi-xray"], { env: { ...env, PI_OFFLINE: undefined } });
	await expectToWork(
		user,
		PACKAGES.filter(({ folder }) => folder === "xray"),
	);
});
