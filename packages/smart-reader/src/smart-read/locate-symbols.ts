// Answers for symbols, wherever they are defined: in the given file, in one that it imports from, or in a folder.
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { pathForRead, resolvePath } from "@pi-lean/core/files";
import { recordViews } from "@pi-lean/core/session";
import { cutText, messageOf, plural, printable, sum } from "@pi-lean/core/text";
import { type Found, type Match, searchModes } from "../finding/index.ts";
import { type CodeFile, skeletonMode, symbolMode } from "../reading/index.ts";
import { type Answer, outlineCall, smartReadCall, splitNames, type ToolCallContext } from "../replies/call.ts";
import { roomBeside } from "../replies/reply.ts";
import type { Options, Request } from "../request.ts";

/** Each name can bring a list of definitions, and all the lists must fit in one result. */
const MAX_NAMES_LOOKED_UP = 10;
const MAX_QUOTED_CHARS = 100;
const WILDCARD_IMPORT = /\b(?:import|export) \*|::\*|require\(/;

const quoted = (name: string): string => `"${printable(cutText(name, MAX_QUOTED_CHARS))}"`;
const bracketed = (notice: string): string => `[${notice}]`;

const onlyMatchOf = ({ matches, count }: Found): Match | undefined => (count === 1 ? matches[0] : undefined);
const hasSeveral = ({ count }: Found): boolean => count > 1;

async function definitionLists(found: Found[], { mode }: Options, call: ToolCallContext): Promise<string[]> {
	const lines: string[] = [];
	for (const { name, matches, count, hasMore } of found) {
		if (matches.length > 0)
			lines.push(`[${hasMore ? "over " : ""}${plural(count, "definition")} of ${quoted(name)}, the likeliest first]`);
		for (const { file, span, label, notes, symbol } of matches) {
			const path = await pathForRead(file, call.ctx.cwd);
			const title = [path, `${span} ${label}`, ...notes].join(" · ");
			lines.push(printable(title), `  ${smartReadCall(path, { mode, symbol })}`);
		}
	}
	return lines;
}

/** The code of each name that has one definition, as far as it fits beside `lines`, and the call for the others. */
async function codeOfMatches(found: Found[], lines: string[], call: ToolCallContext, page?: number): Promise<Answer[]> {
	const onlyMatches = found.flatMap((each) => onlyMatchOf(each) ?? []);
	const answers: Answer[] = [];
	for (const [absolute, matches] of Map.groupBy(onlyMatches, ({ file }) => file)) {
		const path = await pathForRead(absolute, call.ctx.cwd);
		const options: Options = { mode: "symbol", symbol: matches.map(({ symbol }) => symbol).join(", "), page };
		const file = await (await symbolMode()).openCode(path, call);
		const reply = await file.symbols(options);
		const before = [...lines, ...answers.map(({ text }) => text)].flatMap((text) => text.split("\n"));
		const room = roomBeside(before);
		const fits = Buffer.byteLength(reply.text) <= room.bytes && reply.text.split("\n").length <= room.lines;
		const tooLong = { text: `[no room here: ${smartReadCall(path, options)}]`, details: recordViews([]) };
		answers.push(fits || before.length === 0 ? await file.record(reply) : tooLong);
	}
	return answers;
}

/** Joins the answers and `lines`. The TUI's summary counts the definitions, unless one symbol's code is shown. */
function joined(answers: Answer[], lines: string[], found: Found[] = []): Answer {
	const views = answers.flatMap(({ details }) => details.piLean.views);
	const definitions = sum(found.map(({ count }) => count));
	const hasSummary = definitions > 1 || (definitions === 1 && views.length !== 1);
	return {
		text: [...answers.map(({ text }) => text), ...lines].join("\n"),
		details: { ...recordViews(views), ...(hasSummary && { summary: `${plural(definitions, "definition")} found` }) },
	};
}

/** A symbol's impact, followed by the outlines of the most affected files if those were asked for. */
export async function impactWithOutlines(
	file: string,
	request: Request,
	call: ToolCallContext,
): Promise<Answer | undefined> {
	const { outlines, page = 1 } = request.options;
	const impact = await (await searchModes()).answerImpact(file, request, call);
	if (!impact) return undefined;
	const answers: Answer[] = [impact];
	if (outlines && page === 1)
		for (const affectedFile of impact.mostAffected) {
			const outline = await (await skeletonMode()).shortOutline(affectedFile, call);
			if (outline) answers.push(outline);
		}
	const { text, details } = joined(answers, []);
	return { text, details: { ...impact.details, ...details } };
}

/** The impact of the one definition that was found, or else the list to choose from. */
async function impactOfFound(found: Found, lines: string[], options: Options, call: ToolCallContext): Promise<Answer> {
	const match = onlyMatchOf(found);
	if (match) {
		const path = await pathForRead(match.file, call.ctx.cwd);
		const answer = await impactWithOutlines(match.file, { path, options: { ...options, symbol: match.symbol } }, call);
		// If the search for the definition was incomplete, the answer says so, since there may be a second definition.
		if (answer)
			return { ...answer, text: [answer.text, ...lines.filter((line) => !answer.text.includes(line))].join("\n") };
	}
	return joined([], [...(await definitionLists([found], options, call)), ...lines], [found]);
}

function describeNotFound({ name, nearest, outside, mentionedIn }: Found, path: string): string {
	if (outside) return `${quoted(name)} is imported from ${quoted(outside)}, which was not found in the project.`;
	const advice = nearest.length > 0 ? ` Nearest: ${printable(nearest.join(", "))}.` : "";
	const mention = mentionedIn ? ` The name stands in the code of ${printable(mentionedIn)}.` : "";
	const byWords = smartReadCall(path, { mode: "map", query: cutText(name, MAX_QUOTED_CHARS) });
	return `No symbol ${quoted(name)} in ${path === "." ? "the project" : printable(path)}.${advice}${mention} By its words: ${byWords}`;
}

export async function answerInFolder(folder: string, request: Request, call: ToolCallContext): Promise<Answer> {
	const { path, options } = request;
	const { mode, symbol, page } = options;
	const names = splitNames(symbol);
	if (names.length === 0)
		throw new Error(`mode "${mode}" needs a symbol. The folder's map: ${smartReadCall(path, { mode: "map" })}`);
	if (mode === "impact" && names.length > 1) throw new Error('mode "impact" takes one symbol.');
	if (names.length > MAX_NAMES_LOOKED_UP)
		throw new Error(`In a folder, ask for at most ${MAX_NAMES_LOOKED_UP} symbols in one call.`);
	const { lookUpInFolder } = await searchModes();
	const { found, isUnfinished, closingLines } = await lookUpInFolder(folder, names, request, call);
	const misses = found.filter(({ count }) => count === 0).map((each) => describeNotFound(each, path));
	const [first] = found;
	if (!first || misses.length === found.length) throw new Error([...misses, ...closingLines].join("\n"));
	if (mode === "impact")
		return impactOfFound(first, hasSeveral(first) || isUnfinished ? closingLines : [], options, call);
	const lists = await definitionLists(found.filter(hasSeveral), options, call);
	const lines = [...lists, ...misses.map(bracketed), ...closingLines];
	return joined(await codeOfMatches(found, lines, call, found.length === 1 ? page : undefined), lines, found);
}

/** Looks up the names that the file does not declare but may import. */
async function followImports(
	{ text, declares }: CodeFile,
	names: string[],
	{ path, options }: Request,
	call: ToolCallContext,
) {
	const hasWildcardImport = WILDCARD_IMPORT.test(text);
	// `util.parse` may be imported under another module name. For `Job#run` or `run()`, look for `Job` or `run`.
	const mayBeImported = (name: string) =>
		hasWildcardImport || /\.|::/.test(name) || text.includes(name.replace(/[:#(].*/s, ""));
	const missing = names.filter((name) => !declares(name));
	const wanted: string[] = [];
	for (const name of missing) {
		if (wanted.length < MAX_NAMES_LOOKED_UP && mayBeImported(name)) wanted.push(name);
		// Each name is a search through the whole text, so the screen may redraw between them.
		await yieldToEventLoop();
	}
	// No call is suggested, since a search of the project might well fail too.
	const searchHint = 'With the path ".", the whole project is searched.';
	if (wanted.length === 0) return { found: [], remarks: missing.length > 0 ? [searchHint] : [] };
	try {
		const file = await resolvePath(path, call.ctx.cwd);
		const { found, gaps } = await (await searchModes()).lookUpImports(file, wanted, options, call);
		const remarks = found.filter(({ outside }) => outside).map((each) => describeNotFound(each, path));
		if (gaps.length > 0) remarks.push(`not covered: ${gaps.join("; ")}`);
		const isTraced = (name: string) => found.some((each) => each.name === name && (each.count > 0 || each.outside));
		if (!missing.every(isTraced)) remarks.push(searchHint);
		return { found: found.filter(({ count }) => count > 0), remarks };
	} catch (error) {
		call.signal?.throwIfAborted();
		return { found: [], remarks: [`Its imports were not followed: ${printable(messageOf(error))}`] };
	}
}

/** In impact mode, this is only reached if the file does not define the symbol. */
export async function answerInFile(request: Request, call: ToolCallContext): Promise<Answer> {
	const { path, options } = request;
	const { mode, symbol = "", page = 1 } = options;
	const file = await (await symbolMode()).openCode(path, call);
	const names = mode === "impact" ? [symbol].filter(Boolean) : file.namesIn(symbol);
	const { found, remarks } = await followImports(file, names, request, call);
	if (mode === "impact") {
		if (found[0]) return impactOfFound(found[0], [], options, call);
		const miss = symbol ? file.describeMiss(symbol) : 'mode "impact" needs a symbol.';
		throw new Error([miss, ...file.notes, `Its outline: ${outlineCall(path)}`, ...remarks].join("\n"));
	}
	const rest = names.filter((name) => !found.some((each) => each.name === name));
	const declaresAny = rest.some(file.declares);
	// With nothing to show, the remarks become part of an error, which has no brackets.
	if (found.length === 0)
		return file.record(await file.symbols(options, declaresAny ? remarks.map(bracketed) : remarks));

	const declared = declaresAny ? [await file.record(await file.symbols({ mode, symbol: rest.join(", "), page }))] : [];
	const lines = [
		...(await definitionLists(found.filter(hasSeveral), options, call)),
		`[${printable(path)} takes ${found.map(({ name }) => quoted(name)).join(", ")} from a module]`,
		...(declaresAny ? [] : rest.map((name) => `[No symbol ${quoted(name)} in ${printable(path)}.]`)),
		...remarks.map(bracketed),
	];
	const beside = declared.flatMap(({ text }) => [text, ...lines]);
	return joined([...declared, ...(await codeOfMatches(found, beside, call))], lines, found);
}
