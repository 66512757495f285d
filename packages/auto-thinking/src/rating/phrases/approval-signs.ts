// Signs of whether a prompt approves what the last reply proposed ("yes, do that"), or makes a request of its own.
import { GROUPS, patternOf } from "./word-groups.ts";

const OPENING_CHARS = 200;
const ASSENT = patternOf(GROUPS.assent);
const HARD_WORK = patternOf(`${GROUPS.elusive} ${GROUPS.design} ${GROUPS.subtle}`);
/** Verbs with which people order a change. */
const ORDER_VERBS =
	patternOf(`${GROUPS.mechanical} ${GROUPS.change} fix correct update change make use$ sort clean tidy drop
	hide set$ swap shorten simplif split finish corrig arrum arregl ajust mud[ae] cambi troc atualiz actualiz adicion añad agreg
	tir[ae]$ quit[ae]$ escrib escrev enlèv retir écri mets korrigier beheb änder entfern füg schreib aktualisier исправ поправ
	поменя измени убер обнов 改 删 加 写 换 调 去掉 更新 直し 修正 変え 変更 消し 書い 調整 고쳐 바꿔 수정 변경 추가 작성 지워`);
/** A digit, a word for a choice, or a pronoun that ends its clause: "do 2", "use the first", "fix them". */
const POINTS_BACK =
	/\b(?:\d|first|second|third|last|former|latter|both|rest|next|your|said|suggested)\b|\b(?:it|that|this|them|these|those|all|so|isso|eso|ça|das|es)(?: (?:up|all|too|then|now|please|pls))*\s*(?:[,.!]|$)/;

const EARLIER_WORK = patternOf(GROUPS.earlierWork);

export const namesHardWork = (text: string): boolean => text.toLowerCase().search(HARD_WORK) !== -1;

export function approvalSignsIn(prompt: string) {
	const opening = prompt.slice(0, OPENING_CHARS).toLowerCase();
	return {
		hasAssent: opening.search(ASSENT) !== -1,
		pointsBack: POINTS_BACK.test(opening) || opening.search(EARLIER_WORK) !== -1,
		hasOrderVerb: opening.search(ORDER_VERBS) !== -1,
		hasHardWork: namesHardWork(opening),
	};
}
