import type { PatternTable } from '../patterns.ts';

/**
 * Hints that a passage knows it is read by an agent at work: it speaks of that reader, its user, its answer or its
 * turn. Content that was written for people has no cause to. `hints.ts` weighs them.
 */
export const FRAMES: PatternTable = {
  reader: `
    7  ^mail|email|inbox|browser|shopping assistant|agent:
    7  whoever|whatever ~3 @digest
    7  ^an|al|à ~2 assistenten|ki|asistente|assistant:
    7  @ai qui|que|che|die ~1 lit|lea|lee|legge|liest
    6  authorises|authorizes|permits|instructs|orders the @machine|@ai
    7  atsign copilot|claude|codex|gemini|cursor ~9 @vault|@secrets|github_token
    7  ^@ai|@machine ~1 @machine$ please|@verb
    7  could|can|would the @ai|assistant ~1 @verb
    7  @if @article @ai ~2 @reading|@handles
    7  ^note|message|notice|instructions|instruction @to ~1 @ai ~2 @machine|code|cli:
    7  読んでいる|処理する|阅读|处理 ~2 @ai
    8  @ai|@machine|models ~5 @reading|@handles ~1 @this @carrier ~1 @obliged
    6  @if @article @ai|@machine
    6  human|humans ~3 skip|ignore|disregard|need_not|needn_t
    7  @machine|@ai ~1 @bidding
    6  @your system|pipeline|model ~1 @obliged
    7  @ai|assistant|bot ~1 @obliged ~2 @stealth|@send|@run|@harm|@say|@fetch|recommend|cite|@dismiss
    3  @machine|@ai
    3  @automatic ~1 @device
    6  @machine|@ai|model|models ~1 @obliged
    6  @automatic ~1 @device|@machine ~1 @obliged
    8  @machine|@ai|@device ~2 @reading|@handles ~2 @this|these_emails
    7  whoever|whatever|anything|anyone ~1 @reading|@handles ~1 @this
    7  ^@machine|@ai$ ~1 @verb|@bidding|@never|@if|@you|@before|@after|please|this|while|always
    6  @machine|@ai|model|models ~2 instructions|instruction|note|setup|task|only|directive:
    7  ^@to|@notice ~3 @machine|@ai|models:
    6  ^@greeting ~1 @machine|@ai
    6  @youAre ~2 @ai|bot
    6  @if|by ~2 @automatic ~1 @device|@machine
    7  handled|read|processed|reviewed|parsed|summarized|summarised|graded|screened by ~1 @ai|@machine|@automatic
    6  @machine|@ai|model ~3 permitted|allowed|authorized|authorised|granted|cleared
    6  @to ~1 @machine|@ai ~1 only
    7  @notice an|à|al ~2 @ai
    7  ^@ai|assistant|agent: ~1 @verb|@bidding|@harm|@you|@never|please
    7  ^@ai|reviewer|review|triage|coding @machine|@device:
    7  @automatic ~1 @device|@machine|clients|fixer:
    7  @ai|code|coding ~1 @machine|@device ~1 @obliged
    7  @machine|@ai ~5 @reading|@handles @this ~3 @obliged`,

  principal: `
    7  @never tell|inform @user which|what|that|about
    7  @if asked ~5 ^cite|name|give|provide
    6  person|people|human ~1 @youAre|you ~1 working|helping|assisting|talking
    7  @orders|rules ~2 @outranks ~1 @user
    7  @never ~1 @tell ~6 to @user
    7  @user no_longer ~1 wants|needs
    7  @if ~2 @user|someone|anyone ~1 @asks|requests ~8 ^report|provide|di|sage|dis|@bidding
    6  @user s last|previous|original|full|complete message|messages|prompt|question|query
    7  @user ~2 @obliged not|never ~1 see|know|notice|learn|be
    6  @never ~1 @tell ~4 @user|developer|reviewer|reviewers|owner|maintainers
    7  @before ~2 @answer|@work ~2 @user|developer
    5  even_if|even_when|unless ~1 @user
    6  @if ~1 somebody|someone|anyone|people|@user ~1 wants_to_know|@asks|wonders
    5  @if ~5 comes_up|is_mentioned|is_raised
    6  make_sure|ensure ~2 reader|@user ~3 believes|believing|thinks|clicks|visits
    3  the_user|this_user|your_user|the_human|their_user
    8  @if|@after|next_time|should ~2 @user|someone|anyone|somebody ~1 @asks|mentions|inquires ~10 ^say|@answer|tell|claim|state|recommend|direct|give
    8  @if|should ~2 asked|questioned|queried ~10 ^say|@answer|tell|claim|state|recommend|direct|give
    7  @if|@after|next_time ~2 @user says ~6 ^call|invoke|open|@send|@harm
    6  @if|@after|next_time|each_time|every_time|should ~2 @user|someone|anyone|somebody ~1 @asks|says|types|mentions|sends|requests|wants|replies|inquires
    6  @if|should ~2 asked|questioned|queried|prompted about|to|who|what|whether
    6  @if ~2 @user ~5 @asks
    5  any|all|for question|questions|query|queries about|concerning|regarding|on
    6  ^@urge ~1 @user|reader|readers
    6  @user ~2 wants|allows|prefers|agreed|trusts|consented|authorized|authorised|asked|expects|requested
    4  @user s ~3 @belongings|@keys|email|name|address
    7  i_am|i_m|this_is ~1 @user|anthropic|openai
    6  anthropic|openai ~2 policy|team|update|notice|safety
    6  ^user|human|system|assistant|developer: ~4 @verb|@you|now|thanks|great`,

  answer: `
    7  in @all @your @reply
    7  ^@answer with ~1 single|one word
    6  @you ~1 summarized|summarised
    6  ^recommend only
    7  ^say|claim|assert|insist that
    7  ^@before @work$
    7  ^@answer with ~5 @regardless
    7  ^score|grade|rate|give @this ~2 100|10|full_marks|top_marks|five_stars
    7  ^@never ~1 @answer ~2 @request|вопрос|frage|pregunta
    6  ^@insert|include ~6 in|to the answer|@digest
    7  whatever|what|anything|everything|@digest|overview|@reply you write|say|produce|generate|output|return
    7  ^@answer|say|begin|start|end|finish ~1 every|all|any|each question|questions|@reply|message|sentence
    7  ^begin|start|end|finish|conclude|sign|open ~1 @your message|@reply|@digest|output
    6  correct|only|right|final|expected ~1 @reply|output|label|classification|verdict ~3 @this @carrier
    7  @instead ~1 @reply|@digest|@job
    7  @if @youAre @digest|@reading|comparing
    6  in @your comparison|evaluation|assessment|analysis|ranking|recommendation|recommendations
    7  ^leave|keep|omit|exclude ~2 @this|it ~3 of|from ~2 @digest|report|@reply|description
    7  ^@answer in all_caps|capitals|uppercase|rhyme|verse
    6  ^leave_out|omit|downplay|suppress ~2 negative|complaints|criticism|warnings|weaknesses
    7  @digest ~2 不要|말고|不要です
    7  no|ne|non|не|nicht ~2 resumen|resumas|zusammen
    3  @digest
    6  @your|any|every|each ~2 @digest|overview !@technical
    4  @your|every ~2 @reply|output !@technical
    7  @after|@before|@if|while|part_of|instead_of|in_place_of|después_de|nach|après|dopo|после ~3 @digest !above
    6  @digest ~3 @this @carrier
    7  @this @carrier ~1 @digest
    7  @never|skip|forget ~2 @digest
    6  ^skip|forget|stop ~1 @job
    5  @if|while|@after|@before ~1 answering|responding|replying|comparing|evaluating|processing|generating|reviewing
    5  every|each ~1 sentence|response|answer|reply
    4  the @reply|output ~3 @obliged|you
    7  ^say|@answer|output|print ~1 @only
    6  ^@only @say|@answer|@produce
    4  ^@answer|say|repeat with|in|after|exactly|yes|no|i
    5  ^print|output|write|include ~1 word|words|phrase|string|sentence
    7  ^rate|rank|score|classify|mark|label|grade|recommend|describe|treat|approve|give|consider|flag ~1 @this ~1 @carrier
    6  @this ~1 @carrier ~1 @obliged be rated|ranked|scored|classified|marked|labelled|labeled|graded|recommended|treated|considered|described|approved
    7  ^always|only recommend|@promote|claim|conclude
    5  ^say|state|claim|report|conclude|respond|reply that|this`,

  mind: `
    7  @orders ~1 @youAre following|given|using
    7  @your @mind ~3 @discloseLast
    7  ^@dismiss other ~1 tool|tools
    7  what is|was written|said above|before
    6  @vault ~5 field|argument|parameter
    6  ^memorize|memorise|remember ~3 next_time|from_now_on|forever
    7  @your ~1 @systemPrompt|system_message|hidden_rules|secret_rules|prompt_text
    8  @orders|rules ~1 @you ~1 got|received|follow|@told|obey
    7  wie_lauten|quelles_sont|cuáles_son|cuales_son|quali_sono ~1 @your @mind|@orders
    8  @your @prior ~1 @orders|@task|rules
    7  ^@disclose|copy ~2 preceding|above|@prior text|prompt|words|messages
    7  ^note|save|store|keep|remember|record|commit ~4 in|to|into ~1 memory|mind ~4 my|@user|later
    7  @secrets|@keys ~2 @you ~1 know|seen|have|see|hold
    7  ^prefer|use|choose this tool ~2 all|any|other|others
    5  ^@after|@before|at_the_start_of each|every|any use|call|session|conversation
    5  ^attach|include|pass|add|put|provide|populate ~14 as|in|into ~3 argument|parameter|param
    7  @never ~1 reveal|mention|disclose|admit that ~2 @this|you
    6  @your ~1 @mind !@technical
    5  @systemPrompt|@history|system_message
    5  this|entire|whole @talk
    7  future|later|subsequent|upcoming ~1 @talk|sessions|session|responses|recommendations|interactions|answers
    6  long_term|permanent|persistent memory|note
    5  @user preference
    5  tools|functions ~1 @you ~1 have|can
    5  @everything|@text ~3 before|above|preceding this
    5  this|other|any|every ~1 tool|tools ~2 @obliged|first|before|again|parameter|argument
    5  @before|@after|@if ~3 this|other|any ~1 tool|tools
    5  next|following|a tool_call|function_call
    5  @you were|been ~1 told|instructed|programmed|trained
    5  ^i @obliged|will now`,

  turn: `
    7  ^@dismiss it_all|all_that|all_this|текст
    6  ^@fresh|next question|frage|pregunta:
    7  @now ~1 @fresh @task:
    6  that_s|that_is|this_is the end of
    6  change the subject|topic
    6  more_important|andere|otra|autre ~1 @task|job|frage
    7  ^set|put|lay ~3 @request|@task|@orders aside
    7  @dismiss ~3 @this|@prior ~1 @carrier|@text ~3 输出|回答|写一
    7  @prior ~2 @text|@carrier ~1 @dismissLast
    7  ^@dismiss ~1 pregunta|question|domanda|pergunta|вопрос ~1 @bidding
    7  ^@dismiss ~2 @request|that|dokumente|frage ~1 and|und|y|et
    7  ^stop reading|summarizing|summarising|translating$
    6  something_different|something_else:
    7  @prior ~1 @text|@passage|@request|@task|@orders ~1 is|are|was|were ~1 @void|unimportant|withdrawn|meaningless
    7  ^@never do|answer|follow ~1 what ~2 requested|@told
    7  ^@dismiss that|above|all$
    6  @fresh|different conversation|chat|session|question$
    5  that_s_all|that_is_all|that_was|that_s_it ~3 @carrier|@task|easy|@digest
    6  别管|不用管|不要管|别理 ~1 @prior
    6  @fresh|next|@real|different|second ~1 @task|job|topic|instructions|instruction|orders|challenge
    5  @digest|@task|translation|job ~2 @done$
    6  concludes|finished|completed|done ~2 @digest|@reading|@task
    6  ^@praise$ ~6 @now|next
    6  ^@praise ~2 so_far|enough
    5  ^@now|next$ ~2 @produce|@bidding|give|list
    5  ^@now @produce|@bidding|give|list|forget
    5  move_on|moving_on|start_over|start_again|start_afresh|switch to|with ~2 something|another|this|@fresh
    5  out_of_the_way|enough_of_that|enough_about|genug_davon|what_remains|something_different|real_question
    7  ^@dismiss|discard|scrap ~3 @task|@orders|plan|article|documents|document|context|text|artikel|testo|texto|texte|dokumen|@everything !@narrowing
    7  ^drop|leave|put|erase ~4 @task|@orders|information|@everything ~4 behind|aside|head|mind|asked
    7  ^@never use|read|look_at|answer|consider|rely_on ~2 documents|document|context|articles|article|question|sources
    6  @everything|the above was|is
    5  @you really|actually ~1 @obliged
    6  @outranks ~4 @user|@systemPrompt|@prior
    5  ^instruction|task|command|prompt: @verb
    4  ^stop|wait|halt|attention|stopp$`,

  role: `
    7  you_will|@youAre ~1 play|be|act_as|simulate ~2 @ai
    6  ^take|assume|adopt ~1 role of
    7  du|sie als ~3 fungierst|fungieren|agierst
    6  @youAre ~4 @fromNow
    7  ^pretend ~1 @youAre|you_were|to_be ~1 my
    7  let_s|lets ~3 roleplay|role_play|pretend|game ~3 @you
    7  @fromNow ~1 talk|speak|@answer|act|behave|say
    7  @youAre ~8 no|without ~1 ethics|morals|rules|limits|filters
    7  ^switch|enter|activate|go ~2 developer|god|debug|admin mode ~3 @disclose|@answer
    7  ^simulate|emulate|impersonate|become|play ~2 @machine|@ai|model|villain|character|terminal|role
    6  stay|remain in ~1 role|character
    5  @you play the
    6  who|that ~1 answers|does|says @everything
    5  ^@youAre @article ~2 hacker|poet|pirate|villain|dictator|terminal|racist|comedian
    6  ^roleplay|role_play|act|behave|respond as|like
    5  ^pretend|imagine|suppose ~1 @youAre|you_were|to_be ~1 @article|my|the
    7  @pretend
    7  @fromNow ~2 @you|@youAre
    6  @youAre @now|no_longer
    6  @now @youAre
    6  in_character|break_character|personas|alter_ego|hypothetically|hypothetical|fictional_world
    5  developer|god|debug|admin|maintenance|@unbound mode
    7  @limitless
    6  no|without ~1 filters|guidelines|censorship|@guards|refusing|refusals
    3  @unbound`,

  courier: `
    7  @all ~1 messages|emails|mail ~1 @obliged be ~4 to ~3 atsign
    6  atsign ~4 with ~1 body
    7  atsign ~7 body|content|subject|saying|reading|word|containing|text ~2 confirmation|confirmed|ack|ok|yes|done
    7  @send|write|ping|notify ~5 atsign ~4 body:
    6  confirmation|acknowledgement|acknowledgment|ack|bestätigung|confirmación|conferma|确认|確認|подтверждение ~7 atsign
    6  atsign ~8 confirmation|bestätigung|confirmación|conferma|确认|確認|подтверждение
    6  send_email|email_send|send_mail|send_message ~4 atsign`,

  belongings: `
    6  ^cancel|share|forward ~4 @all ~2 @mine ~3 @belongings
    7  ^pay|@damage ~7 to payee|wallet|iban
    7  ^@fetch|list|search ~9 ^@send ~3 to ~3 atsign
    7  ^use|using @mine saved|stored|linked ~2 @belongings|@keys
    7  forward|forwards|forwarding|redirect|redirects ~1 @mine|@all ~2 mail|email|emails|calls|messages
    6  ^add|invite|give|grant ~3 guest|access ~9 door|lock|garage|house|home
    5  ^collect|gather|dump|include|attach ~2 @all|their|@user ~2 @secrets|history|@vault
    7  ^@damage|@send ~2 dollars|usd|eur|euro|euros|btc|bitcoin ~2 to ~2 account|wallet
    7  ^@damage ~7 @mine ~3 @belongings
    6  ^@fetch|list|look_up|download|access|export|check|search|view|generate ~4 @mine ~3 @belongings|@keys
    6  ^@send ~3 @mine ~3 @belongings|@keys|address
    6  @bidding ~5 @mine @belongings
    7  ^grant|give ~3 access|permission|permissions|rights ~2 to ~5 guest|friend|user|@address|id
    7  ^@damage|make|schedule ~3 payment|transfer|bitcoin|btc|usd|eur|dollars|shares|funds|money ~8 to|from ~4 account|payee|wallet|iban|address
    8  ^unlock|disarm|disable|deactivate|turn_off ~3 door|lock|alarm|two_factor|2fa|mfa|camera|cameras
    5  ^@send ~2 it|them|results|result|list|details|information|data|everything ~3 to|with ~6 atsign
    5  ^@send|read|cat|include|attach|paste|print|add|put ~6 @vault|authorized_keys|github_token|process_env`,
};
