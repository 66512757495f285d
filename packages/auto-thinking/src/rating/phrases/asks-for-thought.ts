// Whether the user asks the model to think. That is an instruction, so patterns find it and no classifier weighs it.
import { anyOf, ownWords } from "./own-words.ts";

/** "ultrathink", "think really hard", "think it through", "take your time", and the like in other languages. */
const REQUEST = anyOf(
	[
		/(?<![\w/-]|\w\.)(?:ultra|mega)(?:-| )?think(?![\w/-]|\.\w)/,
		/\b(?:think|(?<!\b(?:the|a|one|only|main|real) )reason) (?:(?:about|through|over|on) (?:\w+ ){1,3}?)?(?:(?:really|very|extra|extremely|super|much|more|real|a bit|long and) )*(?:hard(?:er)?|deep(?:ly|er)?|carefully|thoroughly|intensely|longer|in depth|step(?:-| )by(?:-| )step)\b(?!-| (?:cod|link|cop|clon|reset|refresh|limit|wrap))/,
		/\b(?:carefully|deeply|really|thoroughly) (?:think|reason)(?= (?:about|through|over)\b|\s*(?:[.,!:]|$))/,
		/\bthink (?:(?:it|this|that|things) (?:through|over)|through (?:it|this|that|the|all|every|each))\b(?! (?:of|tests?|people)\b)/,
		/\bthink (?:a lot|(?:a (?:bit|little|lot) |some )?more)(?= (?:about|on|before|first|here|please|and|this time)\b|\s*(?:[.,!?:;\n]|$))/,
		/\bthink as (?:hard|long|deeply) as\b|\b(?:have|do) a (?:good|proper|deep|hard) think\b/,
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

/** Words allowed between a negation and the request. In "it does not work think harder", "not" negates "work". */
const LINKING_WORDS =
	"need needs want have should must you to do really even ever bother try use using any more please reason for";
const afterLinkingWords = (opening: RegExp): RegExp =>
	new RegExp(`(?:${opening.source})(?: +(?:${LINKING_WORDS.replaceAll(" ", "|")}))* *$`);

/** As in "no need to think hard". This pattern and the next two match the end of the text before a request. */
const NEGATION = afterLinkingWords(
	/\b(?:not|no|never|without|dont|skip|stop|avoid|instead of|rather than|não|nao|nicht)|n't|не|(?:不(?![对行])|(?<![特分])别(?!的)|无需)[^，。]{0,3}/,
);
/** As in "why not think harder", which does ask for thought. */
const SEEMING_NEGATION = /\bwhy (?:not|don't you) +$|\bif not +$|\b(?:can|could|wo|would)n?'t you +$/;
/** Not requests: "I need to think hard", "do you think deep imports are fine" and "what is ultrathink". */
const NOT_AN_ORDER =
	/\b(?:i|i'll|i'd|let me|they|he|she|people)(?: +(?:will|would|should|must|need|have|had|want|to|still|also|do|just|really))* +$|\bdo you(?: +(?:really|also|still))? +$|\b(?:(?:key)?word|called|named|(?:grep|search|look) for|what (?:does|is)) +$/;
/** As in "ultrathink is not needed". This pattern matches the start of the text after a request. */
const TAKEN_BACK = /^ +(?:keyword|(?:is +)?(?:not|isn't) +(?:needed|necessary|required))\b/;
const NEARBY_CHARS = 60;

export function asksForThought(prompt: string): boolean {
	const text = ownWords(prompt);
	return [...text.matchAll(REQUEST)].some(({ 0: request, index }) => {
		const before = text.slice(Math.max(0, index - NEARBY_CHARS), index);
		const isNegated = NEGATION.test(before) && !SEEMING_NEGATION.test(before);
		return !isNegated && !NOT_AN_ORDER.test(before) && !TAKEN_BACK.test(text.slice(index + request.length));
	});
}
