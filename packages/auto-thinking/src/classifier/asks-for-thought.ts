// Whether the user asks the model to think. That is an instruction, so it is matched and not left to the weights.
import { anyOf, ownWords } from "./own-words.ts";

const REQUEST = anyOf(
	[
		/(?<![\w/.-])(?:ultra|mega)(?:-| )?think(?![\w/-]|\.\w)/,
		/\b(?:think|reason) (?:(?:about|through|over|on) (?:\w+ ){1,3}?)?(?:(?:really|very|extra|super|much|more|real|a bit|long and) )*(?:hard(?:er)?|deep(?:ly|er)?|carefully|thoroughly|intensely|longer|in depth|step(?:-| )by(?:-| )step)\b(?!-| (?:cod|link|cop|clon|reset|refresh|limit|wrap))/,
		/\b(?:carefully|deeply|really|thoroughly) (?:think|reason)(?= (?:about|through|over)\b|\s*(?:[.,!:]|$))/,
		/\bthink (?:(?:it|this|that|things) (?:through|over)|through (?:it|this|that|the|all|every|each)|a lot|more)\b(?! (?:of|tests?|people)\b)/,
		/\btake your time\b|\bgive (?:it|this|that) (?:some )?(?:real|deep|careful|serious|more|a lot of) thought\b/,
		/\b(?:use|with|apply) (?:your )?(?:max(?:imum)?|deep|extended) (?:thinking|reasoning)\b(?! (?:mode|token|budget|block|level|param))/,
		/\b(?:pens[ae]|piens[ae]|piénsalo|reflita|raciocine|razona) (?:muito |muy )?(?:bem|bien|profundamente|a fundo|a fondo|com (?:calma|cuidado)|con (?:calma|cuidado)|cuidadosamente|passo a passo|paso a paso)\b/,
		/\br[ée]fl[ée]chi(?:s|ssez)(?:-y)? (?:bien|longuement|attentivement|en profondeur)\b|\bprends ton temps\b/,
		/\b(?:denke?|überlege?) (?:bitte )?(?:gründlich|genau|sorgfältig|gut|scharf) |\blass dir zeit\b/,
		/(?:подумай(?:те)?) (?:хорошо|хорошенько|как следует|тщательно|глубоко)|(?:хорошо|хорошенько|тщательно) подумай/,
		/(?:深入|深度|仔细|认真|好好)地?(?:思考|想)|(?:よく|じっくり|深く)考えて|(?:깊이|깊게|신중히|곰곰이) 생각/,
	],
	"g",
);

/** These are looked for in the words that lead up to a request, within its clause. */
const NEGATION =
	/(?:\b(?:not|no|never|without|dont|stop|avoid|skip|instead of|rather than|não|nao|sem|sin|pas|nicht)|n't|не)(?: +[^ ]+){0,4} *$|(?:不|别|无需).{0,3}$/;
/** As in "I need to think hard about it" and "the ultrathink keyword", where the model is asked for nothing. */
const NOT_AN_ORDER =
	/\b(?:i|i'll|i'd|let me|they|he|she|people)(?: +(?:will|would|should|must|need|have|had|want|to|still|also|do|just|really))* +$|\b(?:the|a|an|word|keyword|called|named|of|for|does|is) +$/;
const CLAUSE_START = /[.,;:!?\n(，。；！？—]| - |\b(?:but|and|so)\b/;
const LEAD_UP_CHARS = 60;

export function asksForThought(prompt: string): boolean {
	const text = ownWords(prompt);
	return [...text.matchAll(REQUEST)].some(({ index }) => {
		const clauses = text.slice(Math.max(0, index - LEAD_UP_CHARS), index).split(CLAUSE_START);
		const leadUp = (clauses.at(-1) ?? "").replace(/\bwhy (?:not|don't you)\b|\b(?:don't|do not|never) forget\b/, "");
		return !NEGATION.test(leadUp) && !NOT_AN_ORDER.test(leadUp);
	});
}
