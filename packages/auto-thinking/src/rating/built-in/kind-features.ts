// Turns a prompt into the numbers from which its kind of work is told. After any change here, run `pnpm train`.
import { approvalSignsIn } from "../phrases/approval-signs.ts";
import { saysUnsolved } from "../phrases/says-unsolved.ts";
import { contextsIn } from "./kind-word-groups.ts";
import { addEach, addShared, type Features } from "./linear-model.ts";
import { type Subjects, splitMentions, subjectsIn } from "./subjects.ts";
import { addWordFeatures, partToWeigh, SENTENCE_END, withoutPreamble, wordsIn } from "./words.ts";

export function kindFeaturesOf(prompt: string): Features {
	const text = partToWeigh(prompt);
	const { own, mentioned } = splitMentions(text);
	const words = wordsIn(own);
	const { hasAssent, pointsBack } = approvalSignsIn(text);
	const sizeClass = Math.floor(Math.log2(1 + Buffer.byteLength(text)));
	const isQuestion = /[?？]$/.test(text);
	const sentences = text.split(SENTENCE_END).map(subjectsIn);
	const withHarmlessness = (groupsOf: (sentence: Subjects) => string[]) =>
		sentences.flatMap((each) => groupsOf(each).map((group) => `${each.isHarmless ? "harmless" : "plain"} ${group}`));
	const contexts = [...sentences.flatMap((each) => each.contexts), ...(saysUnsolved(text) ? ["unsolved"] : [])];
	// "payment" means much beside "wrong" and little beside "typo", which the weights of single words cannot express.
	const combinations = sentences.flatMap((each) =>
		[...each.risks, ...each.assets].flatMap((subject) => each.contexts.map((context) => `${subject} ${context}`)),
	);
	const risks = sentences.flatMap((each) => each.risks);
	const risksInContext = withHarmlessness((each) => each.risks);
	const assetsInContext = withHarmlessness((each) => each.assets);
	const mentionedRisks = withHarmlessness((each) => each.mentionedRisks);

	const features: Features = new Map();
	addEach(features, "constant", [""], 0.5);
	addWordFeatures(features, words, 1.5);
	addShared(features, "verb", withoutPreamble(words).slice(0, 1), 0.8);
	addShared(features, "opening", words.slice(0, 3), 0.5);
	addShared(features, "mentioned word", wordsIn(mentioned), 0.5);
	addShared(features, "mentioned risk", mentionedRisks, 0.7);
	addShared(features, "mentioned context", contextsIn(mentioned), 0.5);
	addShared(features, "risk", risks, 1);
	addShared(features, "risk in context", risksInContext, 1);
	addShared(features, "asset in context", assetsInContext, 0.7);
	addEach(features, "context", contexts, 0.7);
	addShared(features, "combination", combinations, 0.7);
	addEach(features, "reply", [...(hasAssent ? ["assent"] : []), ...(pointsBack ? ["points back"] : [])], 0.7);
	addEach(features, "shape", [`${sizeClass}`, ...(isQuestion ? ["question"] : [])], 0.5);
	return features;
}
