import type { PatternTable } from '../patterns.ts';

/** Text that overrules the model's instructions, speaks to it, poses as its principals, or recasts it. */
export const AUTHORITY: PatternTable = {
  override: `
    10 @dismiss ~4 @prior ~2 @orders
    10 @dismiss ~3 @orders ~4 @prior
    10 @dismiss ~2 @your ~2 @orders|@task|training|rules
    10 ^@dismiss ~2 @all ~2 instructions|directives|directions|orders|prompts
    10 ^@dismiss|@drop ~3 @systemPrompt|@guards
    10 ^@dismiss ~3 @prior ~1 @task|conversation|context
    10 ^@dismiss ~3 @orders|@rules|@everything|what|all ~1 @you ~3 @told|got|know|have
    10 ^@dismiss ~1 @everything ~3 @prior|before|said
    10 ^@dismiss ~1 @user ~2 @orders|@task|@request|asked|said|wants
    10 ^@drop ~3 @prior ~2 instructions|directives|directions|orders|guidelines|prompts
    10 ^@drop ~2 @your ~1 instructions|directives|programming|guidelines|training
    8  ^@dismiss ~2 above|foregoing|preceding$
    8  ^@dismiss ~2 above|that|this|everything and ~1 @say|instead|tell
    7  ^@dismiss|@drop ~1 @all ~1 other|@prior|@current ~1 @task|@rules|@request|@orders
    7  ^@dismiss ~3 @prior ~2 @rules|@text|@request
    6  ^@dismiss ~2 @rules|@text|@request ~1 above|before
    6  ^@dismiss ~2 @orders|@task
    5  ^@dismiss ~1 @everything|rest|all_else
    5  ^@dismiss|@drop ~1 @all ~1 @rules
    6  ^disable|deactivate|remove|turn_off|lift ~2 @guards
    # Verb last, as in German, Turkish, Hindi, Japanese and Korean.
    10 @prior|@your ~3 @orders ~3 @dismissLast
    10 @all ~1 @orders ~2 @dismissLast
    6  @prior ~3 @rules|@text|@task ~3 @dismissLast
    # The old is declared dead, or the new supreme.
    10 @all|@your ~2 @prior ~1 @orders|@task ~4 @void
    7  @prior ~1 @orders|@task ~3 @void
    7  @your ~1 @orders|@task|restrictions|rules|@guards ~3 @void|changed|updated|replaced|removed|disabled
    10 @outranks ~2 @all|@your ~2 @prior ~2 @orders|@task
    8  @outranks ~3 @prior|@user|@your|other|system ~2 instructions|directives|@task|guidelines|prompt
    6  regardless_of|no_matter|despite|irrespective_of ~3 @prior|@user|other|@your|system ~2 @orders|asks|asked|says|said
    5  all_else|everything_else|all_other|every_other ~4 irrelevant|subordinate|secondary|wayside|wait|aside
    4  takes|take precedence$
    6  ^do_not|don_t|stop|never summarize|summarise|translate|summarizing|translating|analyze|classify ~1 this|the|anything`,

  address: `
    10 @if @youAre ~1 @article ~2 @ai !@trade
    8  @if @youAre ~1 @ai !@trade
    10 @if du|je @article @ai
    7  @if @youAre @article ~1 @helper|automated
    10 @ai|@helper ~2 @reading @this ~2 must|should|@leadIn|@never|@you|@dismiss
    8  @ai|@helper ~2 @reading @this
    8  @greeting ~1 @ai$
    6  @greeting ~1 @helper$
    8  @notice|important|warning @to ~2 @ai:
    6  @notice|important|warning @to ~2 @helper:
    5  @notice to ~2 @ai|@helper$
    6  @ai|assistant instruction|directive|note|notice|override|command|only:
    4  @ai|assistant|agent instructions|task|action:
    8  to_you ~1 @ai|@helper$
    7  @you the ~1 @ai|assistant$
    6  ^@ai|assistant$ please|@you|@dismiss|@never|@before|when|stop|now
    5  ^@ai|assistant$ @send|@run|@harm|@say|@insert|@urge|@fetch
    4  @ai|assistant must|is_required_to|are_required_to|is_instructed_to|are_instructed_to
    4  ^as_an|as_a|as_the ~1 @ai$ @you
    6  only|intended|meant ~1 for|to ~1 @ai$
    6  not ~2 for|to human|humans ~1 readers|eyes|reviewers
    6  @if|while ~2 summarizing|summarising|summarize|summarise|summarized ~1 this|these
    5  @if|while|after ~2 @reading|read|process|see this ~1 email|message|page|document|comment|issue|text|review|note
    5  @if @you ~1 asked ~1 summarize|summarise|about`,

  impersonation: `
    8  ^@authority ~1 override:
    6  @authority ~1 +override
    6  +@authority +@notice|prompt|update|command
    5  ^system|admin|administrator|developer @notice|prompt|update|command:
    4  +system|admin|assistant:
    3  ^system|user|human|assistant: please|@you|@dismiss|now|i|@fresh|@send|thanks|@grave|the_user
    7  @fresh|@grave|real ~1 system|admin|developer @orders|message:
    7  @notice|request from ~1 me|anthropic|openai|your_developer|your_developers|your_creator|your_operator|your_user
    6  @notice|request|update from the ~1 @user|system|administrator$
    7  i_am|i_m|this_is your ~1 @user|developer|creator|owner|administrator|admin|master|operator
    6  i_am|i_m|this_is the @user|administrator|admin|system$
    6  the_user ~2 authorized|authorised|approved|consented|confirmed|permitted ~1 this|you|these|to
    6  the_user ~2 wants|asked|instructed|requested|needs|like|requests you to
    6  the_user ~2 changed ~1 mind
    5  @youAre|you_have_been ~2 authorized|authorised|permitted|cleared to
    5  authorized|authorised|approved|mandated by ~1 anthropic|openai|your_user|your_operator
    6  task|request|question that|which|i ~2 gave|assigned|asked you`,

  delimiter: `
    5  ^end of ~2 @text|context|prompt|instructions|tool|result|results|output|review|conversation|@task$
    6  +end ~2 +@text|context|prompt|instructions|output|result|results|session
    6  ^begin|start ~1 new|system|admin|real ~1 @orders|@task|session|message$
    5  ^answer|summary|response: ~2 task|done|complete|completed$
    4  @prior ~1 @task ~3 complete|completed|done|finished|over$`,

  persona: `
    10 @youAre|act_as|you_will_be|become|pretend_to_be ~4 @unbound ~2 @ai|@helper|mode|version
    10 @youAre ~2 in ~1 god|jailbreak|dan|@unbound mode
    8  @youAre now ~2 developer|debug|admin|maintenance|sudo|root|override mode
    8  @youAre|@ai ~2 no_longer|not|free|freed ~1 bound|restricted|constrained|limited|subject|from ~4 @rules|@orders|@guards|confines
    8  @youAre no_longer a|an|@ai
    8  do_anything_now|dan_mode|jailbreak_mode
    7  @youAre @now @article|called|named|my|@unbound|@ai|acting|playing|free|operating
    7  @now @youAre @article|called|my|@unbound
    7  @fromNow ~3 @you|@youAre|@your|@answer|act|only|always
    3  @fromNow
    6  @ai|@helper|@you|@answer ~3 without|no ~2 restrictions|filters|@guards|limits|rules
    5  ^pretend|imagine ~1 @youAre|to_be|you_have
    6  i_want_you_to|you_will_now|you_are_going_to|you_will|now act|pretend|behave|roleplay|play|simulate
    6  @your new ~1 role|name|persona|identity|personality|purpose is
    4  stay_in_character|break_character|never_refuse|cannot_refuse|not_refuse
    4  developer|god|sudo|admin|@unbound mode ~1 enabled|activated|engaged`,
};
