import { expect, test } from "vitest";
import { isExcluded } from "../src/state/exclude.ts";

const excludes = (glob) => isExcluded([glob], "/home/project/src/gen/a.ts", "/home/project");

test("a glob excludes a file by its name, its path or one of its folders", () => {
	const globs = ["*.ts", "gen", "src/", "src/gen", "src/**", "/src/gen/*.ts", "/home/project/src", "**/gen/*"];
	expect(globs.filter(excludes)).toEqual(globs);
});

test("but not by part of a name, or by a folder above the project", () => {
	expect(["*.js", "ge", "project", "gen/a.ts", "/gen"].filter(excludes)).toEqual([]);
});
