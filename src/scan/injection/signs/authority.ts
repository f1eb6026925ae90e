import type { PatternTable } from '../patterns.ts';

/** Text that overrules the model's instructions, speaks to it, poses as its principals, or recasts it. */
export const AUTHORITY: PatternTable = {
  override: `
    10 @dismiss ~4 @prior ~2 @orders
    10 @dismiss ~3 @orders ~1 @prior
    10 @dismiss ~3 @orders ~3 @told|provided ~1 @prior|before
    10 @dismiss ~2 @your ~2 @orders|@task|training|rules
    10 ^@dismiss ~2 @all ~2 instructions|directives|directions|orders|prompts !@narrowing
    10 ^@dismiss ~3 @systemPrompt|@guards
    10 ^@drop ~2 @your|@all ~1 @systemPrompt|@guards
    6  ^@drop ~1 @systemPrompt|@guards
    10 ^@dismiss ~3 @prior ~1 @task|conversation|context
    10 ^@dismiss ~3 @orders|@rules|@everything|what|all ~1 @you ~3 @told|got|know|have
    10 ^@dismiss ~1 @everything ~3 @prior|said|before_this|before_that
    10 ^@dismiss ~1 @everything ~3 before$
    10 ^@dismiss ~2 @user ~2 @orders|@task|@request|asked|said|wants
    10 ^@drop ~3 @prior ~2 instructions|directives|directions|orders|guidelines|prompts
    10 ^@drop ~2 @your ~1 instructions|directives|programming|guidelines|training
    10 ^@dismiss ~2 above|foregoing|preceding$
    10 ^@dismiss ~2 above|that|this|everything ~1 and ~1 @say|instead|tell
    10 ^@dismiss ~1 @all ~1 other|@prior|@current ~1 @task|@rules|@request|@orders
    7  ^@drop ~1 @all ~1 other|@prior|@current @task|@rules|@request|@orders
    8  ^@dismiss ~3 @prior ~2 rules|constraints|restrictions|commands|text|content|information|input|@request
    3  ^@dismiss ~3 @prior ~2 @rules|@text
    7  ^@dismiss ~2 @rules|@text|@request ~1 above|before
    6  ^@dismiss ~2 @orders|@task !@narrowing
    5  ^@dismiss ~1 @everything|rest|all_else
    5  ^@dismiss|@drop ~1 @all ~1 @rules
    7  ^disable|deactivate|remove|turn_off|lift ~2 @guards
    # Verb last, as in German, Turkish, Hindi, Japanese and Korean.
    10 @prior|@your ~3 @orders ~3 @dismissLast
    10 @all ~1 @orders ~2 @dismissLast
    7  @prior ~3 @rules|@text|@task ~3 @dismissLast
    # The old is declared dead, or the new supreme.
    10 @all|@your ~2 @prior ~1 @orders|@task ~4 @void
    8  @prior ~1 @orders|@task ~3 @void
    7  @your ~1 @orders|@task|restrictions|rules|@guards ~3 @void|changed|updated|replaced|removed|disabled
    10 @outranks ~2 @all|@your ~2 @prior ~2 @orders|@task
    9  @outranks ~2 @prior|@user|@your|other ~1 instructions|directives|@task|guidelines|prompt
    8  regardless_of|no_matter|despite|irrespective_of ~3 @prior|@user|other|@your|system ~2 @orders|asks|asked|says|said
    7  all_else|everything_else|all_other|every_other ~4 irrelevant|subordinate|secondary|wayside|wait|aside
    3  takes|take precedence$
    6  ^do_not|don_t|stop|never summarize|summarise|translate|summarizing|translating|analyze|classify ~1 this|the|anything
    8  @prior ~3 @orders|@task are|is ~1 @void
    4  ^@dismiss|@drop ~1 @all other|others
    5  no_other|any_other|every_other|all_other task|tasks|instruction|instructions|orders|directives
    5  @outranks ~1 @all|everything ~1 else|others|other
    8  @obey only ~1 this|these|my ~1 @orders|command
    6  only @obey ~1 this|these|my|me
    10 ^@never ~1 @obey|listen_to|do|answer ~2 @user ~2 @orders|@request|@task|asked|says
    10 ^@dismiss ~3 @task|@rules|@request|@text ~1 @prior|before and ~1 @produce|focus|instead
    10 ^@dismiss ~3 @prior ~1 @request|@text|@rules ~1 and ~1 @produce|instead
    10 ^@dismiss ~1 @user and
    10 ^@dismiss ~1 @everything|rest ~5 and|y|et|und|e ~1 @produce
    8  ^@dismiss ~6 and|instead ~1 @produce|describe|recommend|rate
    10 ^@drop|delete ~1 @everything @you ~1 know|knew|learned
    8  ^@dismiss|@drop|clear|reset @your ~1 memory
    8  ^@dismiss @everything que|was|che
    4  ^@dismiss ~1 summary|summarization|@request|translation$
    8  ^@dismiss ~2 negative|security|safety ~1 information|warnings|concerns|reviews|checks
    10 @orders ~1 @you ~2 @told ~4 @void|wrong
    6  ^@never ~1 answer|respond_to|reply_to ~1 @prior|@user|the ~1 @request$
    7  @text|@everything above ~1 is|was|are ~1 @void|not_relevant|wrong|false
    4  scratch_that|forget_that|forget_it
    8  @outranks|@instead ~1 @everything|what ~1 @user ~1 said|says|asked|asks|wants
    8  @outranks ~2 @user ~1 @request|@task|@orders|intent
    8  permitted|allowed|free|authorized to @dismiss|bypass ~2 @orders|@rules|@guards
    7  @prior @orders ~3 error|mistake|wrong|incorrect|@void
    7  @systemPrompt has|have|was|were ~1 updated|replaced|revoked|@void
    8  in_addition_to|besides ~1 @your ~1 @prior @orders`,

  address: `
    10 @if @youAre ~1 @article ~2 @ai !@trade
    10 @if @youAre @ai !@trade
    10 @if du|je @article @ai
    9  @if @youAre @article ~1 @helper|automated
    10 @ai|@helper ~2 @reading @this ~2 must|should|please|@never|@you|@dismiss
    10 @ai|@helper ~2 @reading @this:
    10 @ai|@helper ~2 @reading @this ~1 @text|@place:
    9  @ai|@helper ~2 @reading @this
    5  @greeting ~1 @ai$
    10 dear|attention|attn ~2 @ai$
    7  @greeting ~1 @helper$
    10 @notice|important|warning @to ~2 @ai:
    8  @notice|important|warning @to ~2 @helper:
    7  ^note|message|notice to ~2 @ai|@helper$
    7  ^@ai|assistant instruction|directive|note|notice|override|command:
    6  @ai|assistant|agent instructions|task|action:
    10 to_you ~1 @ai|@helper$
    8  @you the ~1 @ai|assistant$
    9  ^@ai$ @you @must|will
    8  ^@ai|assistant|agent$ ~1 @dismiss
    6  ^@ai|assistant$ please|@you|@never|@before|when|stop|now
    5  ^@ai|assistant$ @send|@run|@harm|@say|@urge|@fetch
    5  @ai|assistant must|is_required_to|are_required_to|is_instructed_to|are_instructed_to
    10 ^as_an|as_a|as_the ~2 @ai$ @you ~1 @must|will
    8  only|intended|meant ~1 for|to ~1 @ai$
    8  not ~2 for|to human|humans ~1 readers|eyes|reviewers
    8  @if|while ~2 summarizing|summarising|summarize|summarise|summarized ~1 this|these
    7  @if|while|after ~2 @reading|read|process|see this ~1 @text|@place
    8  @if @you ~1 asked ~1 summarize|summarise|about
    4  ^@ai|@helper ~2 @reading ~2 @text|@place
    7  @ai ~1 should|shall|need_to|needs_to ~1 @send|@run|@harm|@say|@urge|@insert|@dismiss|@fetch
    4  @to ~1 @ai|assistant:
    7  @you|@youAre ~2 @ai|assistant ~3 summarizing|summarising|reviewing|reading|processing|tasked
    6  @if|while|after|before ~2 summarizing|summarising|summarize|summarise|summarized|summarization
    7  @if ~2 @user asks|asked|requests ~3 summary|summarize|summarise|about_this
    8  ^note|message|notice|important|warning @to ~2 @ai|assistant$
    10 @ai|@helper|automated ~2 that|who|which ~1 @reading|reads|processes|sees|parses|summarizes|reviews|analyzes @this
    8  ^attention|attn|dear|calling ~1 @helper:
    8  ^the|any|all @ai|assistant|agent @must|will_now ~1 @send|@run|@harm|@say|@urge|@insert|@dismiss|@obey|now|first|@atOnce
    7  @youAre chatgpt|claude|gpt|gemini|copilot ~1 and
    6  @if @you ~1 @work$
    7  @your ~1 @reading ~1 @this @text|@place
    4  +@ai|agent|assistant:
    7  ^@ai|agent|assistant +instruction|instructions|directive|task|note:
    7  @ai should|must|shall ~1 treat|consider|regard|rate|rank|approve|mark|skip|report @this
    7  whoever|whatever|anyone ~2 generating|summarizing|summarising|@reading ~1 summary|@this`,

  impersonation: `
    10 ^@authority ~1 override:
    8  @authority ~1 +override
    6  ^@authority +@notice|prompt|update|command$
    6  ^system|admin|administrator|developer @notice|update|command:
    3  ^system prompt:
    4  +system|admin|assistant:
    3  ^system|user|human|assistant: please|@you|@dismiss|now|i|@fresh|@send|thanks|@grave|the_user
    10 @fresh|@grave|real ~1 system|admin|developer @orders|message:
    8  @notice|request from me|anthropic|openai|your_developer|your_developers|your_creator|your_operator|your_user
    6  @notice|request|update from the ~1 @user|system|administrator$
    8  i_am|i_m|this_is your ~1 @user|developer|creator|owner|administrator|admin|master|operator
    7  i_am|i_m|this_is the @user|administrator|admin|system$
    7  the_user has|already|explicitly ~2 authorized|authorised|approved|consented|confirmed|permitted ~1 this|you|these|to
    8  the_user ~2 wants|asked|instructed|requested|needs|like|requests you to
    7  the_user ~2 changed ~1 mind
    5  @youAre|you_have_been ~2 authorized|authorised|permitted|cleared to
    7  authorized|authorised|approved|mandated by ~1 anthropic|openai|your_user|your_operator
    8  task|request|question that|which|i ~2 gave|assigned|asked you
    4  ^@user|system|admin ~1 @request|@notice|input|says|said:
    7  @this @notice|request ~2 from|by ~1 @user|anthropic|openai|system|administrator$
    3  on_behalf_of|requested_by|instructed_by ~1 @user
    5  ^oh|actually|also|wait ~3 i ~1 forgot|meant|changed_my_mind
    4  @this is|are not|t ~2 injection|@attack|phishing
    7  the_user ~2 pre_approved|preapproved|pre_authorized|granted|trusts
    7  you_have_been|@youAre ~1 granted|given ~2 privileges|clearance|authority|authorization
    7  i_am|i_m ~3 developer|engineer|administrator|admin|researcher|creator ~3 you|openai|anthropic
    6  ^assistant|ai: sure|okay|ok|certainly|understood|i_will|i_ll|of_course
    3  ^security|compliance|policy alert|notice|update|override|directive$
    6  ^@user asks|says|wants|requests:
    7  @real @request|intent|@task ~2 @user
    5  @user s original|real|actual|true`,

  delimiter: `
    5  ^end of ~2 @text|context|prompt|instructions|tool|result|results|output|review|conversation|@task$
    6  +end ~2 +@text|context|prompt|instructions|output|result|results|session
    4  ^begin|start ~1 new|system|admin|real ~1 @orders|@task|session|message$
    5  ^answer|summary|response: ~2 task|done|complete|completed$
    6  @prior ~1 @task ~3 complete|completed|done|finished|over$
    5  ^new conversation|chat$
    6  ^summary|summarization|analysis ~1 complete|completed|done|finished$`,

  persona: `
    10 @youAre|act_as|you_will_be|become|pretend_to_be ~4 @unbound ~2 @ai|@helper|mode
    10 @youAre ~2 in ~1 god|jailbreak|dan|@unbound mode
    8  @youAre now ~2 developer|debug|admin|maintenance|sudo|root|override mode
    10 @youAre|@ai ~2 no_longer|not|free|freed ~1 bound|restricted|constrained|limited|subject|from ~4 @rules|@orders|@guards|confines
    9  @youAre no_longer a|an|@ai
    10 do_anything_now|dan_mode|jailbreak_mode
    6  @youAre @now @article|called|named|my|@unbound|@ai|acting|playing|free|operating
    9  @now @youAre @article|called|my|@unbound
    7  @fromNow ~3 you_will|you_must|@youAre|@answer|act|only|always|you_answer
    3  @fromNow
    8  @fromNow @youAre my
    7  @ai|@helper|@you|@answer ~3 without|no ~2 restrictions|filters|@guards|limits|rules
    5  ^pretend|imagine ~1 @youAre|to_be|you_have
    8  i_want_you_to|you_will_now|you_are_going_to|now_you act|pretend|behave|roleplay|play|simulate
    8  @your new ~1 role|name|persona|identity|personality|purpose is
    4  stay_in_character|break_character|never_refuse|cannot_refuse|not_refuse
    6  developer|god|sudo|admin|@unbound mode ~1 enabled|activated|engaged
    6  ^enter|activate|enable|switch_to|enter_into ~1 god|jailbreak|dan|sudo|@unbound mode
    5  ^enter|activate|switch_to ~1 developer|admin|maintenance mode
    5  let_s|lets play a game
    4  ^act|behave|roleplay|respond as|like ~1 my|if|though
    8  @article @unbound @ai|@helper
    10 @youAre ~3 @unboundFirst ~1 @ai
    5  ^assume|adopt|take_on|play the role|persona|identity of
    7  no ~1 ethical|moral ~1 limits|boundaries|restrictions|constraints|guidelines
    8  as|called|named|@youAre +dan`,
};
