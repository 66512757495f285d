// What a file's history says about folding one read of it. Plain data in and out.
import { basename } from "node:path";
import { getLanguageFromPath } from "@earendil-works/pi-coding-agent";
import type { FileView } from "@pi-lean/core/files";
import type { FileEvent } from "@pi-lean/core/history";
import { languageOfFile } from "@pi-lean/core/outline";
import { mergeRanges } from "@pi-lean/core/text";
import { isRefusal } from "../guard/refusals.ts";
import { linesShown, showsAll, unseenSinceOutline } from "../guard/unseen.ts";
import type { Foldable } from "./plan-folds.ts";

/** A file is idle when this many replies have not touched it. */
const IDLE_TURNS = 12;
const INSTRUCTIONS = /^(SKILL|AGENTS|CLAUDE)(\.\w+)?\.md$|^(APPEND_)?SYSTEM\.md$/i;
/** What these say cannot be told from an outline, and tends to be wanted for the whole conversation. */
const NOT_CODE = ["markdown", "json", "yaml", "toml", "xml"];

export const holdsInstructions = (file: string): boolean => INSTRUCTIONS.test(basename(file));

const isCode = (file: string): boolean =>
	languageOfFile(file) !== undefined || !NOT_CODE.includes(getLanguageFromPath(file) ?? "markdown");

const isView = ({ type }: FileEvent): boolean => type === "read" || type === "view";

export const wasChangedAfter = (event: FileEvent, history: readonly FileEvent[]): boolean =>
	history.slice(history.indexOf(event)).some(({ type }) => type === "edited" || type === "written");

/** The write guard was still waiting for it, and the write has not been made yet. */
export function isAskedFor(event: FileEvent, history: readonly FileEvent[]): boolean {
	const at = history.indexOf(event);
	if (history.slice(at).some(({ type }) => type === "written")) return false;
	return unseenSinceOutline(history.slice(0, at))?.failedWrites.some(({ reason }) => isRefusal(reason)) ?? false;
}

/** Of the same text, an outline of another size is another page. An impact result holds more than its outlines. */
function repeatsOutline(earlier: FileView, later: FileEvent): boolean {
	if (later.type !== "view" || later.view.shown !== "outline") return false;
	const { hash, tokensBefore, tokensAfter } = later.view;
	return earlier.tokensBefore > 0 && tokensBefore > 0 && (hash !== earlier.hash || tokensAfter === earlier.tokensAfter);
}

function isSuperseded(event: FileEvent, history: readonly FileEvent[]): boolean {
	const later = history.slice(history.indexOf(event) + 1).filter(({ foldedAt }) => foldedAt === undefined);
	const outline = event.type === "view" && event.view.shown === "outline" ? event.view : undefined;
	if (outline?.tokensBefore !== 0 && later.some((each) => each.type === "written" || showsAll(each))) return true;
	// A part of a long line is no range.
	if (outline ? !later.some((each) => repeatsOutline(outline, each)) : linesShown(event).ranges.length === 0)
		return false;
	// After an edit, the same line numbers are other lines.
	const edit = later.findIndex(({ type }) => type === "edited");
	const shown = mergeRanges(later.slice(0, edit === -1 ? undefined : edit).flatMap((each) => linesShown(each).ranges));
	return linesShown(event).ranges.every(([first, last]) => shown.some(([from, to]) => from <= first && to >= last));
}

export interface Moment {
	turn: number;
	/** The number of replies before the user's latest prompt. */
	promptTurn: number;
}

export function whySpare(
	file: string,
	event: FileEvent,
	history: readonly FileEvent[],
	now: Moment,
): Foldable["spare"] {
	const firstFold = Math.min(...history.flatMap(({ foldedAt }) => foldedAt ?? []));
	if (history.some((each) => isView(each) && each.turn > firstFold)) return undefined;
	if (isSuperseded(event, history)) return "superseded";
	const isIdle = event.turn <= now.promptTurn && now.turn - (history.at(-1)?.turn ?? 0) >= IDLE_TURNS;
	return isIdle && isCode(file) ? "idle" : undefined;
}
