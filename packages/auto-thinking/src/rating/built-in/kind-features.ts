// Turns a prompt into the numbers from which its kind of work is told. After any change here, run `pnpm train`.
import { approvalSignsIn } from "../phrases/approval-signs.ts";
import { QUOTED } from "../phrases/own-words.ts";
import { saysUnsolved } from "../phrases/says-unsolved.ts";
import { assetsIn, contextsIn, risksIn } from "./kind-word-groups.ts";
import { addEach, addShared, type Features } from "./linear-model.ts";
import { addWordFeatures, lowerCased, partToWeigh, wordsIn } from "./words.ts";

/** A path, a file name or an identifier, such as SECURITY.md, fix/payment or crashHandler. */
const NAME = /(?<![\w./-])[\w./-]*?(?:\w[._/][A-Za-z]|[a-z][A-Z])[\w./-]*/g;
/** Text that is only mentioned: "rename `deadlock`" is not about a deadlock. */
const MENTION = new RegExp(`${QUOTED.source}|${NAME.source}`, "gmu");

/** The groups of words beside which a risk is usually only named. */
const HARMLESS_CONTEXTS = ["cosmetic", "document", "lookUp", "solved"];

export function kindFeaturesOf(prompt: string): Features {
	const text = partToWeigh(prompt).replaceAll("’", "'");
	const own = lowerCased(text.replace(MENTION, " mention "));
	const mentioned = lowerCased((text.match(MENTION) ?? []).join(" ").replace(/(?<=[a-z])(?=[A-Z])|_/g, " "));
	const words = wordsIn(own);
	const { hasAssent, pointsBack } = approvalSignsIn(text);
	const risks = risksIn(own);
	const assets = assetsIn(own);
	const contexts = [...contextsIn(own), ...(saysUnsolved(text) ? ["unsolved"] : [])];
	const isHarmless = contexts.some((context) => HARMLESS_CONTEXTS.includes(context));
	// The same word means much beside "wrong" and little beside "typo", which the weights of single words cannot express.
	const combinations = [...risks, ...assets].flatMap((subject) => contexts.map((context) => `${subject} ${context}`));

	const features: Features = new Map();
	addEach(features, "constant", [""], 0.5);
	addWordFeatures(features, words, 1.2);
	addShared(features, "opening", words.slice(0, 3), 0.5);
	addShared(features, "mentioned word", wordsIn(mentioned), 0.5);
	addShared(features, "mentioned risk", risksIn(mentioned), 0.5);
	addShared(features, "risk", risks, 1);
	addShared(features, isHarmless ? "harmless risk" : "plain risk", risks, 1);
	addShared(features, isHarmless ? "harmless asset" : "plain asset", assets, 0.7);
	addEach(features, "context", contexts, 0.7);
	addShared(features, "combination", combinations, 0.7);
	addEach(features, "reply", [...(hasAssent ? ["assent"] : []), ...(pointsBack ? ["points back"] : [])], 0.7);
	return features;
}
