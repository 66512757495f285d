// Short prompts made only of words that say "go on". The model finds the longer ones.

const MAX_CHARS = 60;

/** One of these must be there. */
const APPROVAL_WORDS = `y yes yeah yep yup ya aye ok okay k kk sure alright right correct exactly agreed approved lgtm continue
	proceed go carry next resume retry again do good great fine perfect thanks thx ty
	sim pode continua continuar prossiga segue si sí vale dale sigue adelante oui vas-y ja weiter mach да давай
	продолжай ок 好 好的 是 是的 对 可以 行 继续 好的继续 はい 続けて お願いします 네 응 계속`;
const FILLER_WORDS = `please pls plz it that this so on ahead for keep going let's lets sounds looks try now then and all them
	both step one just por favor isso bitte`;
const THANKS_WORDS =
	"thanks thank thx ty cheers obrigado obrigada gracias merci danke спасибо 谢谢 ありがとう 감사합니다";
const PRAISE_WORDS = "you a lot so very much ok okay good great nice cool perfect awesome that it works worked now";

const wordsIn = (list: string): Set<string> => new Set(list.split(/\s+/));
const [approvalWords, fillerWords] = [wordsIn(APPROVAL_WORDS), wordsIn(FILLER_WORDS)];
const [thanksWords, praiseWords] = [wordsIn(THANKS_WORDS), wordsIn(PRAISE_WORDS)];

const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}'-]*/gu) ?? [];

export function isContinuation(text: string): boolean {
	if (text.length > MAX_CHARS) return !/\S/.test(text);
	const words = wordsOf(text);
	if (words.length === 0) return !text.includes("?");
	const hasApproval = words.some((word) => approvalWords.has(word)) || words.join(" ") === "keep going";
	return hasApproval && !text.includes("?") && words.every((word) => approvalWords.has(word) || fillerWords.has(word));
}

/** As in "ok, thanks", and not "yes, thanks". */
export function isOnlyThanks(text: string): boolean {
	const words = text.length > MAX_CHARS ? [] : wordsOf(text);
	return (
		words.some((word) => thanksWords.has(word)) && words.every((word) => thanksWords.has(word) || praiseWords.has(word))
	);
}
