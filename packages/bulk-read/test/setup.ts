import { printedCalls, startPi } from "@pi-lean/tooling/testing";
import bulkRead from "../src/extension.ts";

export const numbered = (count, word = "line") =>
	Array.from({ length: count }, (_, n) => `${word} ${n + 1}\n`).join("");

/** TypeScript functions of 12 lines, each about 600 characters. */
export const functions = (count) =>
	Array.from({ length: count }, (_, n) => {
		const body = `  input = transform(input, "the BODY of step${n}", options);\n`.repeat(10);
		return `export function step${n}(input: string): string {\n${body}}\n`;
	}).join("");

export const start = ({ before = [], after = [], ...options } = {}) =>
	startPi({ extensions: [...before, bulkRead, ...after], ...options });

export const bulk = (paths, more = {}) => ["bulk_read", { paths, ...more }];

/** What the model is sent for one call on these files, without the opening line. */
export async function shown(files, paths, more) {
	const { text } = await (await start({ files })).call(bulk(paths, more));
	return text.split("\n").slice(1);
}

const HEADER = /^\[(text|outline|head and tail) of (.+?) · (.*)\]$/;
const FOLLOW_UP = /^\[(?:(\d+) files? not shown · )?(next|whole text|whole outlines): bulk_read /;

/** A result taken apart as a model would read it. */
export function parse(text) {
	const [opening, ...lines] = text.split("\n");
	const result = { opening, sections: [], followUps: {}, notShown: 0 };
	for (const line of lines) {
		const [, kind, path, about] = HEADER.exec(line) ?? [];
		const [, notShown, label] = FOLLOW_UP.exec(line) ?? [];
		const [, failed, cause] = /^\[(?!lines \d)(.+?): (.*)\]$/.exec(line) ?? [];
		if (kind) result.sections.push({ kind, path, about, rows: [] });
		else if (label) {
			result.followUps[label] = printedCalls(line)[0][1];
			result.notShown += Number(notShown ?? 0);
		} else if (failed) result.sections.push({ kind: "problem", path: failed, about: cause, rows: [] });
		else result.sections.at(-1).rows.push(line);
	}
	return result;
}

/** Makes the call and then each `next` that comes back, as printed. */
export async function followAll(call, request) {
	const results = [];
	const made = new Set();
	for (let next = request; next; next = results.at(-1).followUps.next) {
		if (made.has(JSON.stringify(next))) throw new Error(`A follow-up did not advance: ${JSON.stringify(next)}`);
		made.add(JSON.stringify(next));
		results.push(parse(await call(next)));
	}
	return results;
}

/** Each file's lines as the results gave them, in order, with the pieces of a split line joined. */
export function linesIn(results) {
	const files = {};
	for (const { kind, path, about, rows } of results.flatMap(({ sections }) => sections)) {
		if (kind !== "text") continue;
		files[path] ??= [];
		for (const [index, row] of rows.entries()) {
			// A row without a number follows the row before it.
			const following = () => [row, files[path].at(-1)[0] + 1, undefined, row];
			const [, first, last, printed] = /^(\d+)(?:-(\d+))?\|(.*)$/s.exec(row) ?? following();
			const text = printed.replace(new RegExp(`(?<=[\\r\\u2028])${first}\\|`, "g"), "");
			if (index === 0 && about.includes("from character"))
				files[path].findLast(([line]) => line === Number(first))[1] += text;
			else if (!last) files[path].push([Number(first), text]);
			else for (let line = Number(first); line <= Number(last); line++) files[path].push([line, ""]);
		}
	}
	return files;
}
