// Groups of words that say the same about a prompt's difficulty. A few thousand prompts are too few to learn each word
// from, so each group is a feature of the classifier too. An entry matches the start of a word.

export const GROUPS = {
	// Whole words, since "yesterday" and "make sure" agree to nothing.
	assent: `yes$ yeah$ yep$ yup$ ok$ okay$ (?<!make.)sure$ agree approve proceed continu[ea]r?$ continú ahead$ sounds$
		lgtm option$ resume$ retry$ carry.on go.on$ keep.going left.off sim$ pode$ prossig prosseg sig[ao]$ segue$ aprov concordo
		beleza perfeit sí$ vale$ dale$ acuerdo perfecto sigue$ adelante oui$ accord$ parfait ja$ weiter$ einverstanden passt$ да$ ок$
		давай продолж соглас 继续 接着 好的 可以 同意 没问题 続け 続き はい 了解 進めて 계속 좋아 진행`,
	// What the reply offered, the next step, and another try.
	earlierWork: `plan[oes]?$ step$ phase$ remaining approach variant recommend propos again$ próxim proxim passo etapa
		paso$ siguiente rest[oe]$ primeir primer[oa] segund opç opci suger recomend novamente isso$ étape suite$ premi[eè]r deuxième
		schritt nächst erste zweite nochmal beide vorschl план шаг этап следующ перв втор вариант предлож остальн 方案 计划 下一步 剩下 推荐
		你说的 再试 次の 残り プラン 方針 おすすめ それで もう一回 다음 계획 나머지 추천 그렇게 다시`,
	mechanical: `rename typo bump commit push pull stash checkout tag changelog readme comment format lint indent spelling wording
		delete remove move replace revert undo uncomment gitignore version label colou?r padding margin font icon emoji
		renom apag borr elimin supprim lösch umbenenn удали переимен 删除 重命名 改成 提交 削除 コミット 삭제`,
	lookUp: `list show print open read where which find grep run start restart install build execut mostr muestr affich zeig
		покажи запусти 运行 列出 显示 実行 表示 실행`,
	change: `implement add create write support handle refactor extract convert parse validat test implement cri crea ajout erstell
		добав напиш 实现 添加 增加 実装 追加 구현`,
	explain: `explain how why differen understand mean expli porque pourquoi warum erklär объясн почему 为什么 解释 なぜ 説明 왜`,
	broken: `error exception traceback fail crash broken bug wrong doesn isn won't panic fix erro falh fall erreur fehler ошибк
		报错 错误 失败 エラー 오류`,
	elusive: `still intermittent flak random sometimes occasional sporadic regress investigat debug diagnos figure bisect reproduc
		hang freez stuck flicker leak slow mysteri unexpected ainda ralent lent aleat parfois manchmal иногда расслед 偶尔 排查
		仍然 調査 たまに 가끔`,
	design: `design architect plan migrat review audit analy[sz] strateg trade-?off approach restructur redesign rewrite overhaul
		evaluat compar propos think consider comprehensi thorough arquitet arquitect analis revis entwirf архитект спроектир
		проанализ 设计 架构 分析 迁移 重构 审查 設計 移行 설계`,
	breadth: `across codebase entire whole throughout end-to-end everywhere system services modules backward compatib
		multi-tenant pipeline 整个 全体`,
	subtle: `race deadlock livelock concurren lock-free atomic ordering lineariz consisten distributed consensus invariant
		prove proof corrupt idempoten exactly-once starvation contention replica shard partition soundness undefined threat
		root concorr carrera corrida гонк дедлок 死锁 竞态 并发 一致性 分布式 競合 デッドロック 교착`,
	stakes: `secur vulnerab exploit inject crypt auth performance latency throughput memory scal production seguran segurid
		sécurit sicherheit безопасн 安全 性能`,
};

/** Compiles a word list: `renam` matches "renamed", `ok$` only the word "ok", and a Chinese entry matches anywhere. */
export const patternOf = (list: string): RegExp =>
	new RegExp(
		list
			.split(/\s+/)
			.map((entry) => entry.replace(/\$$/, "(?![a-zà-ÿа-я가-힣])"))
			.map((entry) => (/^[a-zà-ÿа-я]/.test(entry) ? `(?<![a-zà-ÿа-я_])${entry}` : entry))
			.join("|"),
		"g",
	);

export const WORD_GROUPS = Object.entries(GROUPS).map(([name, list]) => [name, patternOf(list)] as const);
