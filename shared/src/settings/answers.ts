// The user's answers to each project's wishes. They are kept in the user's own folder, so a cloned repository cannot
// forge them.
import { realpathSync } from "node:fs";
import { join } from "node:path";
import { getAgentDir } from "@earendil-works/pi-coding-agent";
import * as z from "zod/mini";
import { parsedAs } from "../text/index.ts";
import { readJsonFile, updateJsonFile } from "./json-file.ts";
import { withLock } from "./with-lock.ts";

const AnswersFile = z.lazy(() => {
	const Answer = z.object({ key: z.string(), value: z.unknown(), isAllowed: z.boolean() });
	return z.object({ version: z.literal(1), projects: z.record(z.string(), z.array(Answer)) });
});
type Projects = z.infer<typeof AnswersFile>["projects"];

/** A setting in a project's config that needs the user's consent. Each entry of a list or table is its own wish. */
export interface Wish {
	key: string;
	value: unknown;
	/** The user's answer, if there has been one. */
	isAllowed?: boolean;
}

/** An answer holds for this exact value, so a project that changes the value is asked about again. */
export const identityOf = ({ key, value }: Wish): string => JSON.stringify([key, value]);

const answersPath = (packageName: string): string => join(getAgentDir(), packageName, "projects.json");

function readProjects(path: string): Projects {
	const content = readJsonFile(path);
	if (Object.keys(content).length === 0) return {};
	const projects = parsedAs(AnswersFile, content)?.projects;
	if (!projects) throw new Error(`${path} is damaged, or was written by a later version`);
	return projects;
}

/** The user's answers for this project. Throws an error that names the file. */
export const readAnswers = (packageName: string, cwd: string): Wish[] =>
	readProjects(answersPath(packageName))[realpathSync.native(cwd)] ?? [];

/** Replaces the earlier answers to these wishes. A wish without `isAllowed` is left unanswered. */
export async function saveAnswers(packageName: string, cwd: string, wishes: readonly Wish[]): Promise<void> {
	const path = answersPath(packageName);
	const replaced = new Set(wishes.map(identityOf));
	const added = wishes.flatMap(({ key, value, isAllowed }) =>
		isAllowed === undefined ? [] : { key, value, isAllowed },
	);
	const isReplaced = (answer: Wish) => replaced.has(identityOf(answer));
	if (added.length === 0 && !readAnswers(packageName, cwd).some(isReplaced)) return;
	await withLock(path, `${path} is locked by another process`, () => {
		const kept = readAnswers(packageName, cwd).filter((answer) => !isReplaced(answer));
		const projects = { ...readProjects(path), [realpathSync.native(cwd)]: [...kept, ...added] };
		return updateJsonFile(path, { version: 1, projects });
	});
}
