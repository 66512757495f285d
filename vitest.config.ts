import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";
import { PROCESS_TEST_MS } from "./tooling/src/harness/patience.ts";

const PACKAGES = ["smart-reader", "bulk-read", "xray", "tool-stats", "auto-thinking"];
const PROOF_TEST_MS = 600_000;

const project = (name: string, folder: string, testTimeout = PROCESS_TEST_MS) => ({
	// Without isolation, each worker imports pi once for all its files. So a test must undo whatever it sets.
	test: { name, include: [`${folder}/**/*.test.ts`], testTimeout, isolate: false, unstubEnvs: true },
});

export default defineConfig({
	root: import.meta.dirname,
	test: {
		globalSetup: "tooling/src/harness/build-first.ts",
		maxWorkers: availableParallelism(),
		projects: [
			project("core", "shared/test"),
			...PACKAGES.map((name) => project(name, `packages/${name}/test`)),
			project("together", "tooling/test"),
			// These install, pack, fetch other versions or run for long. Only `npm run test:all` has them.
			project("proofs", "tooling/proofs", PROOF_TEST_MS),
		],
	},
});
