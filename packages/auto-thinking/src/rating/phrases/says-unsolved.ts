// Whether the user says that the last attempt did not work. A false match only keeps the level up for one prompt,
// so the patterns are generous.
import { anyOf, ownWords } from "./own-words.ts";

const UNSOLVED = anyOf([
	// Whatever follows, as in "still a 500" and "nope, it's still blank".
	/(?:^|[.!?,]\s)\s*(?:(?:no|nope|hmm|but|and|it|it's|its|is) )*still\b/,
	/\bstill (?:\w+ ){0,2}?(?:not|no|nothing|the same|fail\w*|broken|break\w*|crash\w*|hang\w*|wrong|red|stuck|bugg\w+|flaky|slow|missing|empty|there|happen\w*|throw\w*|error\w*|tim\w+ out|\w+n'?t|cannot|unable|here|blank|incorrect|(?:segfault|panic|leak|deadlock|freez|occur|reproduc)\w*)\b/,
	/\bstill (?:get|gets|getting|got|see|seeing|shows?|showing|says?|gives?|returns?)\b/,
	/\bstill (?:has|have|having|an?) (?:\w+ ){0,3}(?:issue|problem|bug|error|warning|failure)s?\b/,
	/(?:\b(?:did|does|do|is|are|has|was|wo)n'?t|\bnot) (?:seem to )?(?:\w+ ){0,2}?(?:work(?:s|ed|ing)?|help(?:ed)?|fixed|solved|(?:fix|solve) (?:it|that|this|the)|change anything)\b/,
	/\bsame (?:\w+ )?(?:error|issue|problem|bug|failure|crash|result|behaviou?r)s?\b/,
	/\b(?:fail(?:s|ed|ing)?|red|broke|broken|crash(?:es|ed|ing)|happen(?:s|ed|ing)) (?:again|still)\b|\bkeeps (?:(?:fail|crash|happen|hang|break)ing|timing out)\b/,
	/\b(?:error|issue|problem|bug) (?:persists|remains|is back|came back)\b|\bno (?:luck|dice|joy|change|difference|effect)\b|\bnothing (?:has )?(?:changed|happen(?:s|ed))\b|\b(?:it's|made it|even) worse\b/,
	/\b(?:ainda|continua|sigue|todavía|aún) (?:não|nao|no|sin|sem|con|com|dando|falha\w*|falla\w*)\b|\b(?:não|nao|no) funcion|\bmes?mo erro|\bmismo error/,
	/\b(?:marche|fonctionne) (?:toujours )?pas\b|\btoujours (?:pas|la même)|\b(?:immer noch|noch immer)\b|\b(?:funktioniert|geht) nicht\b/,
	/вс[её] (?:ещ[её]|равно) не|по-прежнему|не (?:работает|помогло)|та же ошибка/,
	/(?:还是|仍然|依然)(?:不|没|报错|失败|有问题|一样)|まだ.{0,8}(?:ない|ません|エラー|失敗)|直って(?:い)?(?:ない|ません)|(?:여전히|아직도?) .{0,8}(?:안|않|오류|에러|실패)/,
]);

export const saysUnsolved = (prompt: string): boolean => UNSOLVED.test(ownWords(prompt));
