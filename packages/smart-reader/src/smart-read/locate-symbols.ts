// Answers for symbols that are not defined at the given path, because it is a folder or a file that only imports them.
import { setImmediate as nextTurn } from "node:timers/promises";
import { pathForRead, recordViews, resolvePath } from "@pi-lean/core/files";
import { cutText, messageOf, plural, printable } from "@pi-lean/core/text";
import type { Found, Match } from "../finding/index.ts";
import type { CodeFile } from "../reading/index.ts";
import { type Answer, splitNames, targetOf } from "../replies/call.ts";
import { smartReadCall, type Target } from "../replies/printed-calls.ts";
import { roomBeside } from "../replies/reply.ts";
import type { Options } from "../request.ts";
import { impactWithOutlines, type ToolCall } from "./tool-call.ts";

/** Each name can bring a list of definitions, and all the lists must fit in one result. */
const MAX_NAMES_LOOKED_UP = 10;
const MAX_QUOTED_CHARS = 100;
const WILDCARD_IMPORT = /\b(?:import|export) \*|::\*|require\(/;

const quoted = (name: string): string => `"${printable(cutText(name, MAX_QUOTED_CHARS))}"`;

const targetOfMatch = async ({ file }: Match, call: ToolCall): Promise<Target> =>
	targetOf(await pathForRead(file, call.ctx.cwd), call);

const onlyMatchOf = ({ matches, count }: Found): Match | undefined => (count === 1 ? matches[0] : undefined);

/** The list of each name's definitions. */
async function listLines(found: Found[], { mode }: Options, call: ToolCall): Promise<string[]> {
	const lines: string[] = [];
	for (const { name, matches, count, hasMore } of found) {
		if (matches.length > 0)
			lines.push(`[${hasMore ? "over " : ""}${plural(count, "definition")} of ${quoted(name)}, the likeliest first]`);
		for (const match of matches) {
			const target = await targetOfMatch(match, call);
			const title = [target.path, `${match.span} ${match.label}`, ...match.notes].join(" · ");
			lines.push(printable(title), `  ${smartReadCall(target, { mode, symbol: match.symbol })}`);
		}
	}
	return lines;
}

const hasSeveral = ({ count }: Found): boolean => count > 1;

/** The code of each name that has one definition, as far as it fits beside `lines`, and the call for the others. */
async function codeOfMatches(found: Found[], lines: string[], call: ToolCall, page?: number): Promise<Answer[]> {
	const byFile = Map.groupBy(
		found.flatMap((each) => onlyMatchOf(each) ?? []),
		({ file }) => file,
	);
	const answers: Answer[] = [];
	for (const matches of byFile.values()) {
		if (!matches[0]) continue;
		const target = await targetOfMatch(matches[0], call);
		const options: Options = { mode: "symbol", symbol: matches.map(({ symbol }) => symbol).join(", "), page };
		const file = await call.reading.openCode(target.path, call);
		const reply = await file.symbols(options);
		const before = [...lines, ...answers.map(({ text }) => text)].flatMap((text) => text.split("\n"));
		const room = roomBeside(before);
		const fits = Buffer.byteLength(reply.text) <= room.bytes && reply.text.split("\n").length <= room.lines;
		const tooLong = { text: `[no room here: ${smartReadCall(target, options)}]`, details: recordViews([]) };
		answers.push(fits || before.length === 0 ? await file.record(reply) : tooLong);
	}
	return answers;
}

function joined(answers: Answer[], lines: string[], found: Found[]): Answer {
	const views = answers.flatMap(({ details }) => details.piLean.views);
	const definitions = found.reduce((total, { count }) => total + count, 0);
	const isOneSymbol = views.length === 1 && definitions <= 1;
	return {
		text: [...answers.map(({ text }) => text), ...lines].join("\n"),
		details: { ...recordViews(views), ...(!isOneSymbol && { summary: `${plural(definitions, "definition")} found` }) },
	};
}

/** The impact of the one definition that was found, or else the list to choose from. */
async function impactOfFound(found: Found, lines: string[], options: Options, call: ToolCall): Promise<Answer> {
	const match = onlyMatchOf(found);
	const answer =
		match &&
		(await impactWithOutlines(
			match.file,
			await targetOfMatch(match, call),
			{ ...options, symbol: match.symbol },
			call,
		));
	// If the search for the definition was incomplete, the answer says so, since there may be a second definition.
	if (answer)
		return { ...answer, text: [answer.text, ...lines.filter((line) => !answer.text.includes(line))].join("\n") };
	return joined([], [...(await listLines([found], options, call)), ...lines], [found]);
}

function describeNone({ name, nearest, outside, mentionedIn }: Found, target: Target): string {
	if (outside) return `${quoted(name)} is imported from ${quoted(outside)}, which was not found in the project.`;
	const advice = nearest.length > 0 ? ` Nearest: ${printable(nearest.join(", "))}.` : "";
	const mention = mentionedIn ? ` The name stands in the code of ${printable(mentionedIn)}.` : "";
	const byWords = smartReadCall(target, { mode: "map", query: cutText(name, MAX_QUOTED_CHARS) });
	return `No symbol ${quoted(name)} in ${target.path === "." ? "the project" : printable(target.path)}.${advice}${mention} By its words: ${byWords}`;
}

export async function answerInFolder(
	folder: string,
	target: Target,
	options: Options,
	call: ToolCall,
): Promise<Answer> {
	const { mode, symbol } = options;
	const names = splitNames(symbol);
	if (names.length === 0)
		throw new Error(`mode "${mode}" needs a symbol. The folder's map: ${smartReadCall(target, { mode: "map" })}`);
	if (names.length > (mode === "impact" ? 1 : MAX_NAMES_LOOKED_UP))
		throw new Error(
			mode === "impact"
				? 'mode "impact" takes one symbol.'
				: `In a folder, ask for at most ${MAX_NAMES_LOOKED_UP} symbols in one call.`,
		);
	const { found, isUnfinished, closingLines } = await call.finding.lookUpInFolder(folder, names, target, options, call);
	const misses = found.filter(({ count }) => count === 0).map((each) => describeNone(each, target));
	const [first] = found;
	if (!first || misses.length === found.length) throw new Error([...misses, ...closingLines].join("\n"));
	if (mode === "impact")
		return impactOfFound(first, first.count > 1 || isUnfinished ? closingLines : [], options, call);
	const lists = await listLines(found.filter(hasSeveral), options, call);
	const lines = [...lists, ...misses.map((miss) => `[${miss}]`), ...closingLines];
	return joined(await codeOfMatches(found, lines, call, found.length === 1 ? options.page : undefined), lines, found);
}

/** Looks up the names that the file does not declare but may import. */
async function followImports({ text, target, declares }: CodeFile, names: string[], options: Options, call: ToolCall) {
	const hasWildcardImport = WILDCARD_IMPORT.test(text);
	const mayBeImported = (name: string) =>
		hasWildcardImport || /\.|::/.test(name) || text.includes(/^[^.:#(]*/.exec(name)?.[0] ?? name);
	const missing = names.filter((name) => !declares(name));
	const wanted: string[] = [];
	for (const name of missing) {
		if (wanted.length < MAX_NAMES_LOOKED_UP && mayBeImported(name)) wanted.push(name);
		// Each name is a search through the whole text, so the screen gets a turn between them.
		await nextTurn();
	}
	// No call is suggested, since a search of the project might well fail too.
	const elsewhere = (unknown: string[]) =>
		unknown.length > 0 ? ['With the path ".", the whole project is searched.'] : [];
	if (wanted.length === 0) return { found: [], remarks: elsewhere(missing) };
	try {
		const file = await resolvePath(target.path, call.ctx.cwd);
		const { found, gaps } = await call.finding.lookUpImports(file, wanted, options, call);
		const outside = found.filter((each) => each.count === 0 && each.outside).map((each) => describeNone(each, target));
		const followed = found.filter(({ count }) => count > 0);
		const unknown = missing.filter(
			(name) => !found.some((each) => each.name === name && (each.count > 0 || each.outside)),
		);
		const notCovered = gaps.length > 0 ? [`not covered: ${gaps.join("; ")}`] : [];
		return {
			found: followed,
			remarks: [...outside, ...notCovered, ...elsewhere(unknown)],
		};
	} catch (error) {
		call.signal?.throwIfAborted();
		return { found: [], remarks: [`Its imports were not followed: ${printable(messageOf(error))}`] };
	}
}

/** In impact mode, this is only reached if the file does not define the symbol. */
export async function answerInFile(file: CodeFile, options: Options, call: ToolCall): Promise<Answer> {
	const { target } = file;
	const { mode, symbol = "", page = 1 } = options;
	const names = mode === "impact" ? [symbol].filter(Boolean) : file.namesIn(symbol);
	const { found, remarks } = await followImports(file, names, options, call);
	if (mode === "impact") {
		if (found[0]) return impactOfFound(found[0], [], options, call);
		const miss = symbol ? file.describeMiss(symbol) : 'mode "impact" needs a symbol.';
		throw new Error(
			[miss, ...file.notes, `Its outline: ${smartReadCall(target, { mode: "skeleton" })}`, ...remarks].join("\n"),
		);
	}
	const rest = names.filter((name) => !found.some((each) => each.name === name));
	const hasOwn = rest.some(file.declares);
	const notes = hasOwn || found.length > 0 ? remarks.map((remark) => `[${remark}]`) : remarks;
	if (found.length === 0) return file.record(await file.symbols(options, notes));

	const own = hasOwn ? [await file.record(await file.symbols({ mode, symbol: rest.join(", "), page }))] : [];
	const lines = [
		...(await listLines(found.filter(hasSeveral), options, call)),
		`[${printable(target.path)} takes ${found.map(({ name }) => quoted(name)).join(", ")} from a module]`,
		...(hasOwn ? [] : rest.map((name) => `[No symbol ${quoted(name)} in ${printable(target.path)}.]`)),
		...notes,
	];
	const imported = await codeOfMatches(found, [...own.map(({ text }) => text), ...(hasOwn ? lines : [])], call);
	return joined([...own, ...imported], lines, found);
}
