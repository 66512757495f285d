// pnpm bench:prescan DIR: what each step of the scan buys, by leaving it out. It runs on this thread, without the worker.
import { groupBy, sum } from "@pi-lean/core/text";
import { buildOutline, referenceOutline } from "../../../../shared/src/outline/build-outline.ts";
import { type LoadedLanguage, loadGrammar } from "../../../../shared/src/outline/parse/grammars.ts";
import type { BraceSyntax } from "../../../../shared/src/outline/prescan/statements.ts";
import { resolveTyped, typedArguments } from "../../command-line.ts";
import { median, processorTimeOf } from "../timing.ts";
import { readSamples } from "./sample.ts";

const WARM_UPS = 3;
const ROUNDS = 7;
const NEVER = /(?!)/;

type Outliner = (text: string) => unknown;

function outlinersFor(language: LoadedLanguage): Record<string, Outliner | undefined> {
	const { braces, endKeyword } = language;
	const changed = (changes: Partial<LoadedLanguage>): Outliner => {
		const other = { ...language, ...changes };
		return (text) => buildOutline(text, other);
	};
	const withBraces = (changes: Partial<BraceSyntax>) => braces && changed({ braces: { ...braces, ...changes } });
	return {
		"all steps": changed({}),
		"bodies kept": withBraces({ opensBody: NEVER }),
		"comments kept": endKeyword?.commentRun
			? changed({ endKeyword: { ...endKeyword, commentRun: undefined } })
			: withBraces({ hasNoBlockComments: true }),
		"no scan": (text) => referenceOutline(text, language),
	};
}

const [folder = "."] = typedArguments();
const rows: Record<string, Record<string, number>> = {};
for (const [language, samples] of groupBy(await readSamples(resolveTyped(folder)), (each) => each.language)) {
	const outliners = Object.entries(outlinersFor(await loadGrammar(language)));
	const runs = outliners.flatMap(([name, outline]) => (outline ? { name, outline, times: [] as number[] } : []));
	for (let round = 0; round < WARM_UPS + ROUNDS; round++)
		for (const { outline, times } of runs) times.push(processorTimeOf(() => samples.map(({ text }) => outline(text))));
	const rate = (times: number[]) => (1000 * median(times.slice(WARM_UPS))) / sum(samples.map(({ lines }) => lines));
	rows[language.name] = Object.fromEntries(runs.map(({ name, times }) => [name, Number(rate(times).toFixed(1))]));
}
console.table(rows);
console.log("Milliseconds per 1,000 lines.");
