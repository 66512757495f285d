// The install that the README gives, from a git URL on loopback.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { createScratch, runPi } from "../src/harness/vitest.ts";
import { copyCheckout, online } from "../test/checkout.ts";
import { expectToWork, FILES, PACKAGES } from "../test/packages.ts";

/** Over git's own protocol. */
async function serveRepository(folder) {
	copyCheckout(join(folder, "org/pi-lean.git"));
	const server = createServer((socket) => {
		const daemon = spawn("git", [
			"daemon",
			"--inetd",
			"--export-all",
			"--log-destination=none",
			`--base-path=${folder}`,
		]);
		socket.pipe(daemon.stdin).on("error", () => socket.destroy());
		daemon.stdout.pipe(socket).on("error", () => daemon.kill());
	}).listen(0, "127.0.0.1");
	onTestFinished(() => server.close());
	await once(server, "listening");
	return `git:git://127.0.0.1:${server.address().port}/org/pi-lean.git`;
}

test("pi install from a git URL builds and loads every package, and a filter leaves just one", async () => {
	const scratch = createScratch(FILES);
	const source = await serveRepository(join(scratch.home, "served"));
	await runPi(scratch, ["install", source], { env: online() });
	await expectToWork(scratch, PACKAGES);

	const packages = [{ source, extensions: ["packages/bulk-read/dist/pi-bulk-read.ts"] }];
	scratch.write({ [join(scratch.agentDir, "settings.json")]: JSON.stringify({ packages }) });
	const { requests } = await runPi(scratch, ["-p", "/xray"], { turns: [] });
	expect(requests[0][0].toolsAdded.map(({ name }) => name).filter((name) => /_read$/.test(name))).toEqual([
		"bulk_read",
	]);
});
