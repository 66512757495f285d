// Which risks and assets a sentence names, and what it says about them. After any change here, run `pnpm train`.
import { QUOTED } from "../phrases/own-words.ts";
import { assetsIn, contextsIn, risksIn } from "./kind-word-groups.ts";
import { lowerCased } from "./words.ts";

/** A path, a file name or an identifier, such as SECURITY.md, fix/payment or crashHandler. */
const NAME = /(?<![\w./-])[\w./-]*?(?:\w[._/][A-Za-z]|[a-z][A-Z])[\w./-]*/g;
/** Text that is only mentioned: "rename `deadlock`" is not about a deadlock. */
const MENTION = new RegExp(`${QUOTED.source}|${NAME.source}`, "gmu");

/** The groups of words beside which a risk is usually only named. */
const HARMLESS_CONTEXTS = ["cosmetic", "document", "lookUp", "solved", "findings"];

/** Each list holds the names of groups in `kind-word-groups.ts`. */
export interface Subjects {
	risks: string[];
	/** The risks that stand only in a name or a quotation. */
	mentionedRisks: string[];
	assets: string[];
	contexts: string[];
	/** One of the contexts is such that a risk is usually only named. */
	isHarmless: boolean;
}

/** The user's own words, and the words of the names and quotations among them, both in lower case. */
export function splitMentions(text: string): { own: string; mentioned: string } {
	const plain = text.replaceAll("’", "'");
	const mentions = (plain.match(MENTION) ?? []).join(" ");
	return {
		own: lowerCased(plain.replace(MENTION, " mention ")),
		mentioned: lowerCased(mentions.replace(/(?<=[a-z])(?=[A-Z])|_/g, " ")),
	};
}

export function subjectsIn(sentence: string): Subjects {
	const { own, mentioned } = splitMentions(sentence);
	const contexts = contextsIn(own);
	return {
		risks: risksIn(own),
		mentionedRisks: risksIn(mentioned),
		assets: assetsIn(own),
		contexts,
		isHarmless: contexts.some((context) => HARMLESS_CONTEXTS.includes(context)),
	};
}
