// Describes what the marks would do, before they are applied.
import { formatCount, plural } from "@pi-lean/core/text";
import type { Row } from "../measure/row.ts";
import { nonEmpty } from "../non-empty.ts";
import { describeEffect, describeLosses, effectOf } from "../switches/describe-effect.ts";
import { describePrice, tokensFreedBy } from "../switches/describe-price.ts";
import type { State } from "./state.ts";

const callsWithMark = ({ callMarks }: State, wanted: string): Row[] =>
	[...callMarks].flatMap(([row, mark]) => (mark === wanted ? row : []));

export function describeCallMarks(state: State): string {
	const toFold = callsWithMark(state, "fold");
	const toPin = callsWithMark(state, "pin");
	const toUnmark = callsWithMark(state, "none");
	const freed = `at least ${formatCount(tokensFreedBy(toFold))} tokens`;
	return nonEmpty([
		toFold.length > 0 && `the next request folds ${plural(toFold.length, "call")}, ${freed}`,
		toPin.length > 0 && `no fold takes ${plural(toPin.length, "pinned call")}, though a compaction can`,
		toUnmark.length > 0 && `${plural(toUnmark.length, "call")} unmarked`,
	]).join("; ");
}

export function describePending(state: State): { effect: string; price: string } {
	const { marks: markedSwitches, callMarks: markedCalls, report, scope } = state;
	const effects = [
		markedSwitches.size > 0 &&
			`${describeEffect(markedSwitches, report)}${scope === "project" ? ", in this project only" : ""}`,
		markedCalls.size > 0 && describeCallMarks(state),
	];
	const price = describePrice(effectOf(markedSwitches, report), callsWithMark(state, "fold"), report);
	return {
		effect: `${markedSwitches.size + markedCalls.size} marked: ${nonEmpty(effects).join("; ")}.`,
		price: `${price} ${describeLosses(markedSwitches)}`.trim(),
	};
}
