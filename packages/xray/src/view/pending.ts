// Describes what the marks would do, before they are applied.
import { formatCount, plural } from "@pi-lean/core/text";
import type { Row } from "../measure/row.ts";
import { nonEmpty } from "../non-empty.ts";
import { describeEffect, describeLosses, effectOf } from "../switches/describe-effect.ts";
import { describePrice, tokensFreedBy } from "../switches/describe-price.ts";
import type { State } from "./state.ts";

const callsMarked = ({ calls }: State, wanted: string): Row[] =>
	[...calls].flatMap(([row, mark]) => (mark === wanted ? row : []));

export function describeCallMarks(state: State): string {
	const toFold = callsMarked(state, "fold");
	const toPin = callsMarked(state, "pin");
	const toUnmark = callsMarked(state, "none");
	const freed = `at least ${formatCount(tokensFreedBy(toFold))} tokens`;
	return nonEmpty([
		toFold.length > 0 && `the next request folds ${plural(toFold.length, "call")}, ${freed}`,
		toPin.length > 0 && `no fold takes ${plural(toPin.length, "pinned call")}, though a compaction can`,
		toUnmark.length > 0 && `${plural(toUnmark.length, "call")} unmarked`,
	]).join("; ");
}

export function describePending(state: State): { effect: string; price: string } {
	const { marks, calls, report, scope } = state;
	const effects = [
		marks.size > 0 && `${describeEffect(marks, report)}${scope === "project" ? ", in this project only" : ""}`,
		calls.size > 0 && describeCallMarks(state),
	];
	const price = describePrice(effectOf(marks, report), callsMarked(state, "fold"), report);
	return {
		effect: `${marks.size + calls.size} marked: ${nonEmpty(effects).join("; ")}.`,
		price: `${price} ${describeLosses(marks)}`.trim(),
	};
}
