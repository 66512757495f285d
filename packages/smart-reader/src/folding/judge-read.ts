// What a file's history says about folding one read of it. Plain data in and out.

import { basename } from "node:path";
import { getLanguageFromPath } from "@earendil-works/pi-coding-agent";
import { type FileEvent, type FileView, isLook, linesShown, showsAll, showsAllTogether } from "@pi-lean/core/files";
import { languageOfFile } from "@pi-lean/core/outline";
import { type Conversation, foldOf } from "@pi-lean/core/session";
import { mergeRanges } from "@pi-lean/core/text";
import type { Foldable } from "./plan-folds.ts";

/** A file is idle when this many replies have not touched it. */
const IDLE_TURNS = 12;
const INSTRUCTIONS = /^(SKILL|AGENTS|CLAUDE)(\.\w+)?\.md$|^(APPEND_)?SYSTEM\.md$/i;
/** What these say cannot be told from an outline, and tends to be wanted for the whole conversation. */
const NOT_CODE = ["markdown", "json", "yaml", "toml", "xml"];

export const holdsInstructions = (file: string): boolean => INSTRUCTIONS.test(basename(file));

const isCode = (file: string): boolean =>
	languageOfFile(file) !== undefined || !NOT_CODE.includes(getLanguageFromPath(file) ?? "markdown");

export const wasChangedAfter = (event: FileEvent, history: readonly FileEvent[]): boolean =>
	history.slice(history.indexOf(event)).some(({ type }) => type === "edited" || type === "written");

/** It followed a write that failed, as when the guard asked for it, and the write has not been made yet. */
export function isAskedFor(event: FileEvent, history: readonly FileEvent[]): boolean {
	const at = history.indexOf(event);
	if (history.slice(at).some(({ type }) => type === "written")) return false;
	const refusal = history.slice(0, at).findLastIndex(({ type }) => type === "failed write");
	return refusal !== -1 && !showsAllTogether(history.slice(refusal, at));
}

/** Of the same text, an outline of another size is another page. An impact result holds more than its outlines. */
function repeatsOutline(earlier: FileView, later: FileEvent): boolean {
	if (later.type !== "view" || later.view.shown !== "outline") return false;
	const { hash, isAskedFor, tokensAfter } = later.view;
	return earlier.isAskedFor && isAskedFor && (hash !== earlier.hash || tokensAfter === earlier.tokensAfter);
}

function isSuperseded(conversation: Conversation, event: FileEvent, history: readonly FileEvent[]): boolean {
	const later = history.slice(history.indexOf(event) + 1).filter(({ call }) => !foldOf(conversation, call));
	const outline = event.type === "view" && event.view.shown === "outline" ? event.view : undefined;
	if (outline?.isAskedFor !== false && later.some((each) => each.type === "written" || showsAll(each))) return true;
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
	conversation: Conversation,
	event: FileEvent,
	history: readonly FileEvent[],
	now: Moment,
): Foldable["spare"] {
	const firstFold = Math.min(...history.flatMap(({ call }) => foldOf(conversation, call)?.repliesBefore ?? []));
	if (history.some((each) => isLook(each) && each.call.reply.number > firstFold)) return undefined;
	if (isSuperseded(conversation, event, history)) return "superseded";
	const isIdle =
		event.call.reply.number <= now.promptTurn && now.turn - (history.at(-1)?.call.reply.number ?? 0) >= IDLE_TURNS;
	return isIdle && isCode(event.file) ? "idle" : undefined;
}
