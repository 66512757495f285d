// Tells what kind of work a prompt is about. subjects.ts defines "risk", "asset" and "harmless".
import { sum } from "@pi-lean/core/text";
import { isRisky, RISKY_KINDS, WORK_KINDS, type WorkKind } from "../../work-kinds.ts";
import { kindFeaturesOf } from "./kind-features.ts";
import { type LinearModel, probabilities } from "./linear-model.ts";
import { type Subjects, subjectsIn } from "./subjects.ts";
import { partToWeigh } from "./words.ts";

/** Keyed by `riskWords`. Too little thought is the worse error, so a word of risk lowers the threshold. */
const MIN_CHANCE_OF_RISK = { named: 0.35, near: 0.35, none: 0.5 };
const MIN_CHANCE_OF_FAULT = 0.5;
const MIN_CHANCE_OF_DESIGN = 0.3;
/** A long prompt has many clauses that could be misread, so one clause by itself must be clearly risky. */
const MIN_CHANCE_OF_RISK_IN_CLAUSE = 0.95;
const MAX_CLAUSES = 8;
const CLAUSE_END = /[.!?;]\s|[。！？\n]|,? (?:and|but|also|then) (?=\w+ \w+ \w)/;

/** Groups of assets that routine requests name, such as "commit it" and "start the app". `namesAsset` skips them. */
const EVERYDAY_ASSETS = ["changes", "process"];

export interface KindEstimate {
	kind: WorkKind;
	/** The probability of all the risky kinds together. */
	chanceOfRisk: number;
	chanceOfFault: number;
	/**
	 * `named`: a clause has a risk and no harmless context, as in "we have an outage". `near`: there is only an asset, or
	 * a risk in a harmless context, as in "fix the typo in the outage report". `none`: there is no risk and no asset.
	 */
	riskWords: "named" | "near" | "none";
	/** A clause has an asset and no harmless context: "change the password", but not "rename the password label". */
	namesAsset: boolean;
}

type Wording = Pick<KindEstimate, "riskWords" | "namesAsset">;

function estimateKind(model: LinearModel, text: string, wording: Wording): KindEstimate {
	const chances = probabilities(model, kindFeaturesOf(text));
	const chanceOf = (kind: WorkKind) => chances[WORK_KINDS.indexOf(kind)] ?? 0;
	const chanceOfRisk = sum(RISKY_KINDS.map(chanceOf));
	const chanceOfFault = chanceOf("fault");
	const likeliestRisk = RISKY_KINDS.reduce((best, kind) => (chanceOf(kind) > chanceOf(best) ? kind : best));
	const evidence = { chanceOfRisk, chanceOfFault, ...wording };
	if (chanceOfRisk >= MIN_CHANCE_OF_RISK[wording.riskWords]) return { kind: likeliestRisk, ...evidence };
	if (chanceOfFault >= MIN_CHANCE_OF_FAULT) return { kind: "fault", ...evidence };
	return { kind: chanceOf("design") >= MIN_CHANCE_OF_DESIGN ? "design" : "ordinary", ...evidence };
}

function riskWordsIn(clauses: readonly Subjects[]): KindEstimate["riskWords"] {
	const withRisk = clauses.filter(({ risks, mentionedRisks }) => risks.length + mentionedRisks.length > 0);
	if (withRisk.some(({ isHarmless }) => !isHarmless)) return "named";
	return withRisk.length > 0 || clauses.some(({ assets }) => assets.length > 0) ? "near" : "none";
}

function wordingOf(clauses: readonly Subjects[]): Wording {
	const atStake = clauses.flatMap(({ assets, isHarmless }) => (isHarmless ? [] : assets));
	return {
		riskWords: riskWordsIn(clauses),
		namesAsset: atStake.some((asset) => !EVERYDAY_ASSETS.includes(asset)),
	};
}

/** A harmless request must not hide a risky one beside it, as in "fix the typo, and then deploy to production". */
export function kindByModel(model: LinearModel, prompt: string): KindEstimate {
	const clauses = partToWeigh(prompt)
		.split(CLAUSE_END)
		.filter((clause) => clause.trim());
	const wording = wordingOf(clauses.map(subjectsIn));
	const whole = estimateKind(model, prompt, wording);
	if (isRisky(whole.kind) || clauses.length < 2 || clauses.length > MAX_CLAUSES) return whole;
	const estimates = clauses.map((clause) => estimateKind(model, clause, wording));
	return estimates.find(({ chanceOfRisk }) => chanceOfRisk >= MIN_CHANCE_OF_RISK_IN_CLAUSE) ?? whole;
}
