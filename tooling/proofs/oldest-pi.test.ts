// The built packages in the oldest pi that they support.
import { expect, test } from "vitest";
import { NEEDS } from "../src/build/pi-entry.ts";
import { createScratch, REPO_ROOT, runPi } from "../src/harness/vitest.ts";
import { installPi } from "../test/install-pi.ts";
import { expectToWork, FILES, PACKAGES } from "../test/packages.ts";
import { expectSpellingsToWork } from "../test/spellings.ts";

const VERSION = `${NEEDS.pi}.0`;

test(`on pi ${VERSION}, each package does its job, and paths follow that pi's rules`, async () => {
	const cli = installPi(VERSION);
	const scratch = createScratch(FILES);
	expect((await runPi(scratch, ["--version"], { cli })).stdout.trim()).toBe(VERSION);
	await runPi(scratch, ["install", REPO_ROOT], { cli });
	await expectToWork(scratch, PACKAGES, { cli });
	await expectSpellingsToWork(REPO_ROOT, cli);
});
