// Tells what kind of work a prompt is about.
import { sum } from "@pi-lean/core/text";
import { isRisky, RISKY_KINDS, WORK_KINDS, type WorkKind } from "../../work-kinds.ts";
import { kindFeaturesOf } from "./kind-features.ts";
import { type LinearModel, probabilities } from "./linear-model.ts";
import { partToWeigh } from "./words.ts";

/** This is under one half because too little thought is the worse error. */
const MIN_CHANCE_OF_RISK = 0.3;
const MIN_CHANCE_OF_FAULT = 0.5;
const MIN_CHANCE_OF_DESIGN = 0.3;
/** A long prompt has many clauses that could be misread, so one clause by itself must be clearly risky. */
const MIN_CHANCE_OF_RISK_IN_CLAUSE = 0.95;
const MAX_CLAUSES = 8;
const CLAUSE_END = /[.!?;]\s|[。！？\n]|,? (?:and|but|also|then) (?=\w+ \w+ \w)/;

export interface KindEstimate {
	kind: WorkKind;
	/** The probability of all the risky kinds together. */
	chanceOfRisk: number;
	chanceOfFault: number;
}

function estimateKind(model: LinearModel, text: string): KindEstimate {
	const chances = probabilities(model, kindFeaturesOf(text));
	const chanceOf = (kind: WorkKind) => chances[WORK_KINDS.indexOf(kind)] ?? 0;
	const chanceOfRisk = sum(RISKY_KINDS.map(chanceOf));
	const chanceOfFault = chanceOf("fault");
	const likeliestRisk = RISKY_KINDS.reduce((best, kind) => (chanceOf(kind) > chanceOf(best) ? kind : best));
	if (chanceOfRisk >= MIN_CHANCE_OF_RISK) return { kind: likeliestRisk, chanceOfRisk, chanceOfFault };
	if (chanceOfFault >= MIN_CHANCE_OF_FAULT) return { kind: "fault", chanceOfRisk, chanceOfFault };
	return { kind: chanceOf("design") >= MIN_CHANCE_OF_DESIGN ? "design" : "ordinary", chanceOfRisk, chanceOfFault };
}

/** A harmless request must not hide a risky one beside it, as in "fix the typo, and then deploy to production". */
export function kindByModel(model: LinearModel, prompt: string): KindEstimate {
	const whole = estimateKind(model, prompt);
	const clauses = partToWeigh(prompt)
		.split(CLAUSE_END)
		.filter((clause) => clause.trim());
	if (isRisky(whole.kind) || clauses.length < 2 || clauses.length > MAX_CLAUSES) return whole;
	const estimates = clauses.map((clause) => estimateKind(model, clause));
	return estimates.find(({ chanceOfRisk }) => chanceOfRisk >= MIN_CHANCE_OF_RISK_IN_CLAUSE) ?? whole;
}
