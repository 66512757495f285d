import { countLines } from "../../text/index.ts";
import type { Language } from "../languages/language.ts";

/** Leaves time to report the failure within a second. */
const MIN_ALLOWED_MS = 800;
const MS_PER_1000_LINES = 100;
/** What a text of 50,000 lines gets. */
const MAX_ALLOWED_MS = 5000;
/** A longer text would rarely be done in that time, and its reader should not wait just to be refused. */
const MAX_LINES_FOR_MORE_TIME = 100_000;

/** The processor time that the scans, the parses and the walk of one text may take together. */
export function allowedMsFor(text: string, { isSlowToParse }: Language): number {
	const minMs = isSlowToParse ? 2 * MIN_ALLOWED_MS : MIN_ALLOWED_MS;
	const lines = countLines(text);
	if (lines > MAX_LINES_FOR_MORE_TIME) return minMs;
	const byLines = Math.ceil(lines / 1000) * MS_PER_1000_LINES;
	return Math.min(MAX_ALLOWED_MS, Math.max(minMs, byLines));
}

export const describeTimeout = ({ name }: Language, allowedMs: number): string =>
	`parsing it as ${name} took more than ${allowedMs} ms`;
