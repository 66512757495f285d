// A live series is only fair if its checks pass on the package as it was published, and fail on each fault.
import { expect, test } from "vitest";
import { createScratch } from "../src/harness/vitest.ts";
import { passes } from "../src/live/checks.ts";
import { applyFault, writeProjectWithoutFaults } from "../src/live/project.ts";
import { builtInSeries, loadSeries, seriesFile } from "../src/live/series.ts";

test.for(builtInSeries())("the checks of %s tell each task's faults from the original", async (name) => {
	const series = await loadSeries(seriesFile(name));
	const scratch = createScratch();
	writeProjectWithoutFaults(series, scratch);
	const failing = ({ checks }) =>
		checks.filter((check) => check.script && !passes(check, series, scratch, [])).map((check) => check.name);
	const faultyTasks = series.tasks.filter(({ faults }) => faults);
	for (const task of faultyTasks) {
		expect(failing(task)).toEqual([]);
		const originals = Object.fromEntries(task.faults.map(({ file }) => [file, scratch.read(file)]));
		for (const fault of task.faults) applyFault(fault, scratch);
		expect(failing(task), task.prompt).not.toEqual([]);
		scratch.write(originals);
	}
	// A task must be solvable while the faults of the later ones are still there.
	for (const task of faultyTasks.toReversed()) {
		expect(failing(task)).toEqual([]);
		for (const fault of task.faults) applyFault(fault, scratch);
	}
});
