// The rating in a chat model's answer. Where that is in doubt there is none, and the level stays.
import { RATINGS, type Rating } from "./levels.ts";

const LABEL = "(keep|low|medium|high|xhigh)";
const THOUGHTS = /^[\s\S]*<\/(?:think|thinking|reasoning)>|<(?:think|thinking|reasoning)>[\s\S]*$/g;
const NEGATED = new RegExp(
	String.raw`(?:\b(?:not|never|neither|than|instead of|no)|n't)\s+(?:\w+\s+){0,2}?${LABEL}\b(?:\s+n?or\s+${LABEL}\b)*`,
	"g",
);
const NAMED = new RegExp(
	String.raw`\b(?:rating|label|level|answer|verdict|difficulty|classification)\s*(?::|=|is)\s*${LABEL}\b(?!-)`,
	"g",
);
const ALONE = new RegExp(String.raw`(?:^|[.!?,;:\n])\s*${LABEL}\s*(?=$|[.!,;:(\n–—]|- )`, "g");
/** `keep` is an everyday verb, so it counts only when it is named or stands alone. */
const MENTIONED = /(?<![\w-])(low|medium|high|xhigh)(?![\w-]| level\b)/g;

export function parseAnswer(answer: string): Rating | undefined {
	const text = answer
		.toLowerCase()
		.replace(THOUGHTS, "")
		.replace(/[*_`"“”{}[\]#]|(?<!\w)'|'(?!\w)|<\/?\w+>/g, " ")
		.replace(/’/g, "'")
		.replace(/\b(?:x|extra|very)[- ]high\b/g, "xhigh")
		.replace(NEGATED, "not");
	const labels = (pattern: RegExp) => [...text.matchAll(pattern)].map(([, label]) => label);
	const onlyOne = (found: (string | undefined)[]) => (new Set(found).size === 1 ? found[0] : undefined);
	const label = labels(NAMED).at(-1) ?? onlyOne(labels(ALONE)) ?? onlyOne(labels(MENTIONED));
	return RATINGS.find((rating) => rating === label);
}
