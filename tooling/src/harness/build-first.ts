// Vitest's global set-up. Tests that start a process run the built packages, which start far sooner than their source.
import { execSync } from "node:child_process";
import { REPO_ROOT } from "./scratch.ts";

export default function buildPackages(): void {
	execSync("turbo run build --output-logs=errors-only", { cwd: REPO_ROOT, encoding: "utf8" });
}
