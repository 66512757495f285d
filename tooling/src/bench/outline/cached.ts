// How long outlines and symbols take for a file that is in the cache.

import {
	allSymbols,
	findSymbol,
	outlineCache,
	outlineCode,
	qualifiedName,
	relatedSymbolsBlocking,
	sourceOf,
} from "@pi-lean/core/outline";
import { sum } from "@pi-lean/core/text";
import { median, timeOf } from "../timing.ts";
import type { Sample } from "./sample.ts";

const WORKING_SET = 50;
const READS_OF_EACH = 25;

export function measureCache(samples: Sample[]): Record<string, string> {
	const set = samples.filter((_, index) => index % Math.ceil(samples.length / WORKING_SET) === 0);
	const readAll = () => set.map(({ text, language }) => outlineCode(text, language));
	outlineCache.clear();
	const hitMs = median(Array.from({ length: READS_OF_EACH }, () => timeOf(readAll)));
	const { hits, misses } = outlineCache.stats();
	const timeSymbols = (withRelated: boolean) =>
		set.flatMap(({ text, language }) =>
			allSymbols(outlineCode(text, language).entries).map((entry) =>
				timeOf(() => {
					const outline = outlineCode(text, language);
					const { matches } = findSymbol(outline, qualifiedName(entry));
					for (const match of matches) sourceOf(outline, match);
					if (withRelated) relatedSymbolsBlocking(outline, matches, language);
				}),
			),
		);
	return {
		"A cache hit, per 1,000 lines": `${((1000 * hitMs) / sum(set.map(({ lines }) => lines))).toFixed(3)} ms`,
		"A symbol from a cached file, median": `${median(timeSymbols(false)).toFixed(3)} ms`,
		"The same with its related symbols": `${median(timeSymbols(true)).toFixed(3)} ms`,
		[`Hits in ${READS_OF_EACH} reads each of ${set.length} files`]: `${((100 * hits) / (hits + misses)).toFixed(1)}%`,
	};
}
