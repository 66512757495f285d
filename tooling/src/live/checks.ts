// Runs a task's withheld checks.
import { spawnSync } from "node:child_process";
import type { Scratch } from "../harness/index.ts";
import type { Check, MadeCall, Series } from "./series.ts";

const CHECK_TIME_LIMIT_MS = 60_000;

export function passes(check: Check, series: Series, scratch: Scratch, calls: MadeCall[]): boolean {
	if ("calls" in check) return check.calls(calls);
	const { status } = spawnSync(process.execPath, ["--input-type=module"], {
		input: ['import assert from "node:assert/strict";', series.checkPrelude ?? "", check.script].join("\n"),
		cwd: scratch.cwd,
		env: { ...process.env, ...scratch.env, TZ: "UTC" },
		timeout: CHECK_TIME_LIMIT_MS,
	});
	return status === 0;
}
