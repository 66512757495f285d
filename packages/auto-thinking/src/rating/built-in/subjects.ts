// Finds a sentence's risks ("outage"), assets that can be at risk ("password") and contexts ("typo", "wrong"), by the
// word groups in kind-word-groups.ts. After any change here, run `pnpm train`.
import { QUOTED } from "../phrases/own-words.ts";
import { assetsIn, contextsIn, risksIn } from "./kind-word-groups.ts";
import { lowerCased } from "./words.ts";

/** A path, a file name or an identifier, such as SECURITY.md, fix/payment or crashHandler. */
const NAME = /(?<![\w./-])[\w./-]*?(?:\w[._/][A-Za-z]|[a-z][A-Z])[\w./-]*/g;
/** Text that is only mentioned: "rename `deadlock`" is not about a deadlock. */
const MENTION = new RegExp(`${QUOTED.source}|${NAME.source}`, "gmu");

/** Contexts in which a word of risk seldom means risky work, as in "fix the typo in the outage report". */
const HARMLESS_CONTEXTS = ["cosmetic", "document", "lookUp", "solved", "findings"];

/** Each list holds the names of groups in `kind-word-groups.ts`. */
export interface Subjects {
	/** The risks in the user's own words, as in "fix the deadlock". */
	risks: string[];
	/** The risks inside an identifier, a path or a quotation, as in "rename `deadlock`". */
	mentionedRisks: string[];
	assets: string[];
	contexts: string[];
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
