// Starts pi, with all the built packages, on the files that a release stored.
import { globSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { REPO_ROOT, startPi } from "../src/harness/vitest.ts";
import { PACKAGES } from "./packages.ts";

const FIXTURES = join(import.meta.dirname, "fixtures");

export const readStored = (release, path) => readFileSync(join(FIXTURES, release, path), "utf8");

/** `session` is the text of a stored session. `agentFiles` replace those that the release stored. */
export function resumeStored(release, session, { agentFiles = {}, ...options } = {}) {
	function prepare({ cwd, agentDir, write }) {
		const inScratch = (_match, path) => JSON.stringify(join(dirname(cwd), path)).slice(1, -1);
		write({ [join(agentDir, "session.jsonl")]: session.replace(/\/SCRATCH([\w./-]*)/g, inScratch) });
		const storedFolder = join(FIXTURES, release, "agent");
		for (const path of globSync("**", { cwd: storedFolder })) {
			const file = join(storedFolder, path);
			if (statSync(file).isFile()) write({ [join(agentDir, path)]: readFileSync(file) });
		}
		for (const [path, text] of Object.entries(agentFiles)) write({ [join(agentDir, path)]: text });
	}
	return startPi({
		packages: PACKAGES.map(({ folder }) => join(REPO_ROOT, "packages", folder)),
		files: JSON.parse(readStored(release, "project.json")),
		contextWindow: 200_000,
		model: { reasoning: true },
		resume: "session.jsonl",
		prepare,
		...options,
	});
}

export const say = async (pi, line) => (await pi.command(line)).map(({ text }) => text).join("\n");

/** The report that a command writes. `FILE` stands for its file. */
export async function jsonOf(pi, command) {
	await pi.command(command.replace("FILE", "report.json"));
	return JSON.parse(pi.read("report.json"));
}
