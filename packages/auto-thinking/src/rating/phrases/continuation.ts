// Short prompts made only of words that say "go on", or that there is nothing to do. The classifier finds longer approvals.

const MAX_CHARS = 60;

/** An approval has at least one of these words, and otherwise only filler words. */
const APPROVAL_WORDS = `y yes yeah yep yup ya aye ok okay k kk sure alright right correct exactly agreed approved lgtm continue
	proceed go carry next resume retry again do good great fine perfect thanks thx ty
	sim pode continua continuar prossiga segue si sí vale dale sigue adelante oui vas-y ja weiter mach да давай
	продолжай ок 好 好的 是 是的 对 可以 行 继续 好的继续 はい 続けて お願いします 네 응 계속`;
const FILLER_WORDS = `please pls plz it that this so on ahead for keep going let's lets sounds looks try now then and all them
	both step one just por favor isso bitte`;
const THANKS_WORDS =
	"thanks thank thx ty cheers obrigado obrigada gracias merci danke спасибо 谢谢 ありがとう 감사합니다";
/** Not "works" alone, since "that works" approves a plan. */
const SUCCESS_WORDS = "worked working fixed job work";
const PRAISE_WORDS = `you a lot so very much ok okay good great nice cool perfect awesome that that's thats it it's its now all
	for the your help works`;
const REFUSAL_WORDS = `no nope nah n not don't dont never nevermind nvm stop cancel abort wait hold skip leave forget later
	não nao non nein нет 不 不要 不用 算了 いいえ 아니 아니요`;
const REFUSAL_FILLER_WORDS = "do mind yet need fine is i'm as on this please pls just let's lets";

const wordsIn = (list: string): Set<string> => new Set(list.split(/\s+/));
const approvalWords = wordsIn(APPROVAL_WORDS);
const fillerWords = wordsIn(FILLER_WORDS);
const nothingToDoWords = wordsIn(`${THANKS_WORDS} ${SUCCESS_WORDS} ${REFUSAL_WORDS}`);
const nothingToDoFillers = wordsIn(`${PRAISE_WORDS} ${REFUSAL_FILLER_WORDS}`);

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}'-]*/gu) ?? [];

export function isContinuation(text: string): boolean {
	if (text.length > MAX_CHARS) return text.trim() === "";
	const words = wordsOf(text);
	if (words.length === 0) return !text.includes("?");
	const hasApproval = words.some((word) => approvalWords.has(word)) || words.join(" ") === "keep going";
	return hasApproval && !text.includes("?") && words.every((word) => approvalWords.has(word) || fillerWords.has(word));
}

/** Thanks, a report of success or a refusal: "ok, thanks", "it works now", "no, leave it". Not "yes, thanks" or "no, B". */
export function asksForNothing(text: string): boolean {
	if (text.length > MAX_CHARS) return false;
	const words = wordsOf(text.replaceAll("’", "'").replaceAll("👎", " no "));
	// "do it, thanks" is an order, and "don't do it" is not.
	const isOrder = /(?<!(?:n'?t|not) )\bdo\b(?! not)/.test(words.join(" "));
	return (
		!isOrder &&
		(words.some((word) => nothingToDoWords.has(word)) || /\bit works\b/i.test(text)) &&
		words.every((word) => nothingToDoWords.has(word) || nothingToDoFillers.has(word))
	);
}
