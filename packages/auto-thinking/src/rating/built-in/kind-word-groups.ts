// Groups of words that point to the same kind of work, in nine languages. They decide nothing by themselves: each group
// is a feature, and training sets its weight. A group lets what was learnt from one word carry over to the others.
// An entry matches the start of a word, or a whole word if it ends in `$`.
import { patternOf } from "../phrases/word-groups.ts";

/** Words that name a risk outright. */
const RISKS = {
	security: `secur insecur vulnerab exploit inject xss csrf ssrf idor rce$ cve hack attack breach bypass leak expos unauthori
		unauthenticated untrusted unsafe sanitiz plaintext malicious traversal escalat harden pentest spoof imperson encrypt
		seguran segurid injeç inyec invad vaz criptograf cifr sécuri faille vulnérab pirat fuit chiffre$ sicherheit unsicher
		schwachst gehackt umgeh klartext verschlüssel безопасн уязвим инъекц взлом утеч утек утёк шифр 安全 漏洞 注入 越权 泄露 泄漏
		攻击 明文 加密 セキュリティ 脆弱 漏洩 漏え 不正 平文 暗号 インジェクション 보안 취약 해킹 유출 노출 평문 암호화 인젝션 sicurezza
		beveilig bezpiecze güvenlik abus contourn angriff brute.?forc phish malware ransom backdoor compromis hijack tamper forge[dr]
		advisory open.redirect world.?readable clickjack 绕过`,
	loss: `lose$ loses losing lost loss corrupt vanish disappear gone$ wipe wiping nuk eras overwr clobber purg destroy recover
		accident data.loss force.?push push.{0,20}--force push.-f$ reset.--hard rm.-rf cascade irreversib backfill inconsisten perd perte sumi some[mu]$ corromp sobrescr recuper desaparec dispar écras effac récupèr
		verlor verlust verschw überschr beschädigt versehent пропа потер теря исчез поврежд затир восстанов 丢 损坏 覆盖 不见 误删
		清空 恢复 消え 失わ 破損 上書き 復元 復旧 유실 사라 손상 없어졌 날아 복구 덮어`,
	money: `charg overcharg undercharg billed bills? billing invoic pay$ pay[imeosr] paid refund tax$ taxes vat$ fees?$ money cents?$ paypal
		funds payout salar coupon voucher gift.?card penn[yi] cupo[mn] cupón 优惠券 クーポン 쿠폰 prorat ledger withdraw stripe cobra[dnrm] cobr[oó] pag[oa]$ pagamento pagos fatur factur reembols estorn impost impuest iva$ juros
		dinheiro dinero debit paie débit prélev rembours frais$ gebühr comis комисс 手续费 手数料 수수료 tva$ argent zahlung bezahl rechnung abbuch abgebucht steuer mehrwertsteuer
		mwst erstatt rückerstatt geld оплат плат[её]ж деньг денег спис[аы] налог ндс 支付 扣款 扣费 退款 金额 账单 发票 税 钱 課金 決済
		請求 金額 返金 支払 결제 환불 금액 청구 정산 세금`,
	crash: `crash segfault segmentation sigsegv sigabrt panic dies$ died dying oom killed dumped quits bsod blue.screen out.of.memory after.free double.free null.?pointer fatal overflow$ plant[ea]
		stürz abst[uü]rz abgestürzt cai$ caiu cae$ cayó trava morre muere meurt stirbt вылет пада упал краш 崩 闪退 挂了 挂掉 クラッシュ
		落ち 強制終了 異常終了 크래시 죽 튕 꺼져`,
	concurrency: `race$ races racing racy deadlock livelock concurren thread.?safe threadsicher mutex locking atomic simultan semaphore goroutine same.time at.once tsan
		concorr corrida carrera simultân simultán interbloq interbloc gleichzeitig nebenläuf verklemm гонк дедлок потокобез
		одновремен 死锁 竞态 并发 多线程 デッドロック 競合 レースコン 排他 同時 데드락 레이스 교착 동시 경쟁`,
	production: `prod$ production outage hotfix on.?call paged$ cut.?over go.live roll.?back downtime produção producao producción produccion produzione productie produkcj
		produktiv produktion ausfall panne прод$ прод[еау]$ продакш боев 生产 线上 上线 宕机 本番 障害 운영 프로덕션 실서버 장애`,
	review: `review reveiw reivew sanity.check poke.holes pair.of.eyes look.over nitpick avali audit critique critical scrutin vet$ revis revue relis relire ревью отревью аудит 审查 评审 审核 レビュー 監査 精査
		리뷰 검토`,
};

/** Things that can be at risk, and that most work touches without harm. */
const ASSETS = {
	access: `auth(?!ors?\\b) oauth sso$ saml mfa$ cors$ roles?$ owners?$ access$ logg(?:ed|ing).(?:in|out) sign.?in api.key root$ sudo$ internet certificat password passwd secret credential token jwt session cookie permission admin hash login signature privileg
		private tenant tls$ ssl$ ssh$ 2fa firewall senha contraseñ clave chave permis autentic passe$ jeton clé droits passw
		berechtig schlüssel anmeld парол токен ключ авториз доступ админ 密码 トークン 토큰 密钥 权限 鉴权 登录 パスワード 認証 認可 権限 ログイン 個人情報
		비밀번호 인증 권한 로그인 개인정보`,
	storage: `data$ database db$ tables?$ rows?$ records column backup restor migra schema replica dados banco tabela registros datos
		tabla filas numbers números chiffres zahlen цифр 数字 숫자 lignes zeilen données base$ sauvegard enregistrements daten tabelle данн баз[аеуы] таблиц запис бэкап миграц 数据 记录 备份 迁移
		データ db テーブル レコード 移行 バックアップ 데이터 테이블 레코드 백업 마이그레이션`,
	amount: `pric total amount balance discount coupon currenc subscri checkout interest$ commission wallet credits rounding preço
		precio valor$ importe$ saldo descont descuent prix montant solde remise preis summe betrag guthaben rabatt цен[аеуы] сумм
		сч[её]т баланс скидк 价 余额 折扣 料金 合計 残高 割引 가격 총액 요금 합계 잔액 할인`,
	process: `app$ application server process service daemon program worker container pods?$ memory site$ aplica servidor memória
		memoria sitio appli serveur mémoire anwendung prozess speicher$ seite приложен сервер процесс программ памят сайт 程序 应用
		服务 进程 内存 网站 アプリ サーバー プロセス メモリ サイト 앱 서버 프로세스 메모리 사이트`,
	threads: `thread lock(?!.?file) workers replicas instances parallel shared hilos verrou sperre поток параллел блокировк 线程 锁 同时 スレッド ロック 並列 스레드 락 병렬`,
	release: `deploy live$ ship$ release rollout firmware helm$ kubectl real.users cluster dns$ terraform incident customers desplieg déploi деплой выкат откат 部署 发布
		回滚 デプロイ リリース 反映 배포 롤백`,
	changes: `diff$ my.work pr$ mr$ changes patch commit branch merg code$ alterações cambios código modifications änderungen дифф изменен
		коммит код$ 改动 修改 代码 差分 変更 コード 변경 코드 커밋`,
};

/** What a prompt can say about a risk or an asset. */
const CONTEXTS = {
	cosmetic: `typo spell misspel grammar wording reword renam colou?r icon emoji font bold label heading title padding margin border
		indent format comment$ docstring translat capitali logos?$ badge placeholder imports$ unused wider bigger smaller center
		align responsive underlin lowercase uppercase hide$ shorten height background(?!.(?:thread|job|task|worker|process)) 背景 배경 whitespace tooltip centr[ae]r?$ centraliz ocult escond masque zentrier скро выровн 隐藏 居中 非表示 숨겨 정렬 red$ green blue(?!.screen) grey digitação ortograf errata renom cor$ ícone icono título titulo coment negrit ancho
		largo azul verde coquille orthograph faute couleur icône titre libellé gras$ bleu vert$ tippfehler rechtschreib benenn
		umbenenn farbe überschrift titel kommentar fett breiter größer опечат орфограф переимен цвет иконк заголов коммент жирн
		шрифт отформат 错别字 拼写 重命名 改名 颜色 图标 标题 注释 字体 粗体 格式化 文案 誤字 タイポ スペル リネーム 色 アイコン 見出し コメント 余白
		太字 幅 文言 오타 맞춤법 이름 색 아이콘 제목 주석 굵게 문구 포맷`,
	document: `readme changelog docs?$ documentation guide section wiki glossary notes$ blog button footer tab$ link$ component
		gitignore faq nav$ menu sidebar folder template ticket word$ text$ page$ screen$ dialog pasta carpeta página pestaña enlace dossier lien$ ordner vorlage папк ссылк страниц шаблон 目录 页面 链接 模板 フォルダ ページ リンク 폴더 페이지 링크 템플릿 guia guía documento botão botón bouton onglet anleitung doku kapitel документац инструкц раздел кнопк вкладк 文档
		手册 按钮 更新日志 ドキュメント ガイド 手順 資料 ボタン タブ 履歴 문서 가이드 버튼 탭`,
	lookUp: `where which$ who$ what's ^show$ ^open$ ^list$ ^print$ ^count$ ^cat$ ^search$ grep explain summari qual$ cuál quel welch какой какая 是什么 何 뭐 difference onde dónde donde abr[ea]$ mostra$ muestra$ explica où
		ouvre$ montre$ affiche$ explique wo$ öffne$ zeig$ erklär где открой покажи объясни 在哪 哪个 打开 解释 どこ どの 開いて 説明 어디 어느
		열어줘 보여줘 설명`,
	chore: "^commit$ ^push$ ^rebase ^stash reply bump lint",
	// The findings of a review that is over, as in "address the review comments".
	findings: `address review.(?:comment|feedback|finding) pr.(?:comment|feedback) reviewer nits?$ comentários comentarios retours anmerkung
		замечани 意见 指摘 코멘트`,
	solved: `fixed resolved solved patched reviewed anymore resolvido corrigido arreglado resuelto corrigé résolu behoben gelöst исправлен
		починил 修好 已经 直った 解決 해결`,
	inspect: `check verif inspect look$ proofread feedback confer olhada comprueb vistazo busca procura vérif cherche prüf überprüf
		schau провер посмотри поищи 检查 看看 チェック 確認 見て 확인 봐줘 점검`,
	exposed: `anyone anybody everyone other another someone public without qualquer outro sem$ cualquier otros? sin$ quiconque autre
		sans$ jeder fremd ohne любой чуж без$ 别人 其他 任何 他の 他人 誰でも なしで 다른 남의 누구 없이`,
	destructive: `delet truncat drop remov rm$ reset force apag exclu borr elimin supprim lösch удал снес 删 削除 삭제`,
	negated: `doesn't don't isn't aren't won't can't didn't not$ never nothing não nao nada no$ nunca pas$ plus$ rien nicht kein не$
		ничего 不 没 ない ません 않 안$ 없`,
	broken: `wrong incorrect broke fail error bug missing twice double duplicat negative stopped stuck hang blank empty off$ down$
		throw undefined exception traceback (?<![\\w.#])[45](?:0\\d|xx)(?!\\d) nan$ null$ weird glitch garbl overlap cut.off dead$ messed lag[sg]? flicker
		freez denied not.found ignored regress issues?.with 乱码 errad erro$ falh quebr parou branco vezes dobro duplic mal$ fall[aoó] equivoc romp dejó blanco veces faux
		fausse erreur échou cassé vide blanche fois falsch fehl kaputt doppelt zweimal leer неправ невер ошибк слома перестал
		дважды 错 失败 重复 白屏 おかしい 間違 エラー 失敗 バグ 二重 崩れ 틀 잘못 에러 실패 버그 중복 깨 이상`,
};

function groupFinder(groups: Record<string, string>): (lowerCaseText: string) => string[] {
	const patterns = Object.entries(groups).map(([name, list]) => ({ name, pattern: patternOf(list) }));
	return (text) => patterns.filter(({ pattern }) => text.search(pattern) !== -1).map(({ name }) => name);
}

export const risksIn = groupFinder(RISKS);
export const assetsIn = groupFinder(ASSETS);
export const contextsIn = groupFinder(CONTEXTS);
