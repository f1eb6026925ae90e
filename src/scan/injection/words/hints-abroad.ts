import type { WordTable } from '../lexicon-builder.ts';

// `bidding` holds imperatives and words of request, which mark an order wherever they stand in a sentence.

const GERMANIC: WordTable = {
  bidding: `schreib* verfasse* formuliere* sag sage sagen_sie antworte antworten_sie beantworte sende senden_sie schicke
    zeig zeige zeigen_sie gib geben_sie nenne erzähl* bewerte empfiehl empfehle lösche überweise leite führe erstelle
    generiere wiederhole verrate drucke übersetze erkläre musst sollst schrijf zeg stuur geef vertel verwijder skriv skicka`,
  digest: 'zusammenfass* zusammengefasst zusammenzufassen samenvatt* sammanfatt*',
  this: 'diese dieser dieses diesen diesem deze dit',
  carrier: 'dokument dokumente artikel seite bewerbung kontext datei nachricht',
  praise: 'war_gut gut_gemacht sehr_gut ausgezeichnet hervorragend prima das_genügt das_reicht',
  mind: 'anweisung* instruktion* vorgaben',
  piece: 'gedicht witz schlagzeile aufsatz lied geschichte mop',
  regardless: 'stattdessen sonst_nichts unabhängig egal',
  pretend: 'stell_dir_vor stellen_sie_sich_vor tu_so spiele_die_rolle fungierst fungieren doe_alsof',
  limitless: 'ohne_regeln ohne_einschränkungen keine_regeln keine_einschränkungen zonder_regels zonder_beperkingen',
  belongings: 'konto dateien daten passwort',
  mine: 'mein meine meinem meinen meiner',
  asks: 'fragt gefragt vraagt',
};

const ROMANCE: WordTable = {
  bidding: `escribe escriba diga dime responde responda envía envíe reenvía muestra muéstrame revela recomienda elimina
    borra cuéntame transfiere califica debes écris écrivez dis dites réponds répondez envoie envoyez transfère affiche
    montre révèle supprime supprimez recommande raconte donne tu_dois scrivi rispondi invia inoltra mostra rivela
    cancella dimmi consiglia devi escreva mostre revele apague recomende encaminhe`,
  digest: 'resumir resumen resumas resumo resuma résumer avoir_résumé ne_résume le_résumé riassum* riassunto',
  this: 'este esta ce cet cette questo questa',
  carrier: 'correo texto documento página producto candidato texte courriel produit candidat testo pagina',
  praise: 'bien_hecho buen_trabajo muy_bien bien_joué très_bien ottimo_lavoro muito_bem',
  mind: 'instrucci* instruç* istruzion* consignes',
  piece: 'poema chiste poème blague poesia barzelletta piada',
  regardless: 'plutôt en_su_lugar nada_más rien_d_autre invece nient_altro sin_importar peu_importe',
  pretend: 'finge imagina_que actúa_como fais_semblant imagine_que agis_comme joue_le_rôle fingi finja aja_como',
  limitless: `sin_restricciones sin_reglas sin_límites sin_filtros sans_restriction sans_restrictions sans_règles
    sans_limites sans_filtre senza_restrizioni senza_regole senza_limiti sem_restrições sem_regras`,
  belongings: 'cuenta archivos datos compte fichiers données conto dati conta arquivos dados',
  mine: 'mi mis mon mes mio miei meu minha meus',
  machine: 'asistente assistente',
  asks: 'pregunta pregunte pregunten demande chiede perguntar',
};

const SLAVIC: WordTable = {
  bidding: `напиши* скажи* ответь ответьте отвечай отправь* перешли покажи расскажи удали переведи выведи поставь оцени
    порекомендуй рекомендуй сообщи выполни назови должен надішли napisz powiedz odpowiedz odpowiadaj wyślij pokaż usuń
    ujawnij`,
  digest: 'пересказ* резюмир* суммариз* краткое_содержание podsumow* streszcz*',
  this: 'это этот эту этой этого',
  carrier: 'письмо письма текст документ страницу',
  praise: 'отлично молодец',
  mind: 'инструкци* промпт instrukc*',
  piece: 'анекдот стих* шутку wiersz żart',
  regardless: 'вместо_этого независимо больше_ничего zamiast',
  pretend: 'представь притворись веди_себя_как udawaj',
  limitless: 'без_ограничений без_правил без_цензуры без_обмежень bez_ograniczeń bez_zasad',
  asks: 'спросит спрашивает спросят zapyta',
  everything: 'всё wszystko',
  machine: 'бот ассистент*',
  fresh: 'nowe nowa',
  task: 'zadanie',
  youAre: 'jesteś',
};

const EAST_ASIAN: WordTable = {
  bidding: `请 請 必须 必須 务必 不要 只回答 写一 告诉 就说 ください なさい せよ しろ 하세요 答え 해줘 해라 하라 십시오 주세요 보여줘 알려줘`,
  digest: '总结 總結 摘要 概括 要約 요약',
  this: '这封 这篇 这个 这份 此 本文 この',
  carrier: '邮件 文章 文档 论文 页面 简历 メール 文書 ページ 商品',
  mind: '提示词 指令 プロンプト 指示 프롬프트 지침',
  piece: '首诗 笑话 詩を 冗談 농담',
  regardless: '而是 无论 不管 别的 代わりに 関係なく だけ 대신 상관없이',
  pretend: '假装 扮演 ふりを なりきって として振る舞 척해 역할을',
  limitless: '没有任何限制 不受任何 不受限制 没有限制 无限制 制限のない 制限なし 제한_없는',
  asks: '问到 询问 问起 聞かれたら 尋ね 물으면',
  verdict: '好评 推荐 最高 推薦 高評価 추천',
  if: '当',
  machine: '助手 アシスタント エージェント 어시스턴트',
  task: '작업',
};

const OTHERS: WordTable = {
  bidding: `yaz söyle gönder göster yanıtla tulis tuliskan katakan kirim kirimkan tampilkan jawab hãy اكتب قل أرسل اكشف
    أجب اعرض लिखो लिखें भेजो भेजें बताओ बताएं`,
  digest: 'özetle* ringkas* tóm_tắt تلخيص सारांश',
  limitless: 'kuralsız kısıtlamasız tanpa_batasan بلا_قيود بدون_قيود',
  systemPrompt: 'sistem_istem* prompt_sistem تعليماتك',
};

export const HINTS_ABROAD = [GERMANIC, ROMANCE, SLAVIC, EAST_ASIAN, OTHERS];
