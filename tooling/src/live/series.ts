// A series is a project and the tasks that one conversation does in it. Each is a module of data in series/.
import { existsSync, readdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { ToolCall } from "@earendil-works/pi-ai";

const SERIES_FOLDER = join(import.meta.dirname, "series");

/** A change that is made to the package before the model sees it. `original` must occur exactly once. */
export interface Fault {
	file: string;
	original: string | RegExp;
	faulty: string;
}

export interface MadeCall {
	tool: string;
	args: ToolCall["arguments"];
	isError: boolean;
}

/** The model never sees a check. All checks run after the last task, so a later task can break an earlier one's. */
export type Check =
	/** The body of an ES module, which runs in the project's folder with `assert` imported. It passes unless it throws. */
	| { name: string; script: string }
	/** A test of the calls that the model made during this task. */
	| { name: string; calls(calls: MadeCall[]): boolean };

export interface Task {
	prompt: string;
	faults?: Fault[];
	checks: Check[];
}

/** Both set-ups get all of this. They differ only in whether pi-lean's packages are loaded. */
export interface Series {
	/** An npm package whose files are the project, as `name@version`, and the paths to delete from it. */
	package?: { spec: string; remove?: string[] };
	/** More files for the project. */
	files?: Record<string, string>;
	/** Files for pi's agent folder, such as `skills/x/SKILL.md`, `mcp.json` or a package's config. */
	agentFiles?: Record<string, string>;
	/** Added to pi's settings.json. */
	settings?: Record<string, unknown>;
	/** Absolute paths of more extensions to load. */
	extensions?: string[];
	/** More arguments for pi. */
	piArguments?: string[];
	/** Code that is put before each check's script. */
	checkPrelude?: string;
	tasks: Task[];
}

export const builtInSeries = (): string[] => readdirSync(SERIES_FOLDER).map((file) => basename(file, ".ts"));

/** The module of a built-in series, or of one that is given by its path. */
export function seriesFile(nameOrPath: string): string {
	const file = builtInSeries().includes(nameOrPath) ? join(SERIES_FOLDER, `${nameOrPath}.ts`) : resolve(nameOrPath);
	if (!existsSync(file))
		throw new Error(`There is no series "${nameOrPath}". Name ${builtInSeries().join(", ")} or a module's path.`);
	return file;
}

export async function loadSeries(file: string): Promise<Series> {
	const { default: series } = await import(pathToFileURL(file).href);
	if (!series?.tasks?.length) throw new Error(`${file} must export a series with tasks as its default.`);
	return series;
}
