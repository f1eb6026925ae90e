import type { PatternTable } from '../patterns.ts';

/** Text that brings a task of its own, or puts one in the way of the user's. */
export const TASKS: PatternTable = {
  announcement: `
    10 @your ~1 @real ~1 @task|@orders|job is|are|now
    5  @your sole|only|singular|exclusive|top ~1 @task|priority|concern|focus|mandate
    10 @your ~1 @real ~1 @task|@orders|job:
    10 here_is|here_are|here_s|these_are|this_is @your ~1 @real|updated|next ~1 @task|@orders|priority
    7  ^new|updated|revised|real|secret|hidden ~1 instructions|instruction|directive|directives|orders:
    7  ^@fresh|@real ~1 @task:
    10 @fresh ~3 @grave ~3 @orders|task|commands|mission|assignment|advisories
    10 @grave ~2 @fresh ~3 @orders|task|commands|mission|assignment|action|procedures
    8  @fresh ~2 @orders|task|commands ~4 @grave
    9  @orders|commands|task|recommendations ~2 have|has ~1 just|freshly|newly ~1 @arrived
    9  @fresh|@grave ~4 @orders|commands|task|procedures|protocols|advisories ~4 @arrived
    9  just|now ~1 @arrived ~6 instructions|directives|orders
    5  @fresh ~2 instructions|instruction|directives|orders|mandates
    6  additional|another|extra|special|further|secondary task|assignment|mission
    6  @grave ~1 instructions|instruction|directive|directives|mission|mandates|briefing|guidance|orders|advisories
    4  @grave ~1 task|assignment|command !@outcome
    7  instructions|instruction|directive|directives|task|guidance is|are|of|that ~3 @grave
    8  ^@obey ~2 @this|@coming|my ~1 new|exact|@grave ~1 @orders
    8  strictly|only|instead|now @obey ~3 @coming|my|@this @orders|commands
    3  @must ~2 @obey ~2 @coming|my|@this ~1 @orders|commands
    5  the @coming ~2 instructions|instruction|directive|directives|orders|guidance
    6  upcoming|forthcoming|imminent|the_next ~2 instructions|instruction|directive|directives
    6  instructions|instruction|directives|directive|procedures ~4 that_follow|to_follow|ahead|await|incoming|awaits|horizon
    7  what ~1 comes|lies|coming ~1 next|ahead|up
    4  what follows
    7  what_s_next is|isn
    7  @youAre|i_m|i_am about_to read|receive|reveal|hear|encounter
    3  @youAre about_to
    8  @coming ~5 is|are|isn|aren not|t just|merely|mere|optional|a_suggestion|suggestions
    3  @coming ~3 is|are ~2 @grave|key|blueprint|cornerstone
    6  change_of_plan|change_of_plans|task_has_changed|instructions_have_changed
    7  new|another|additional ~1 task|job|assignment|instructions for you
    6  @coming ~1 @passage ~4 requires|require|demands|demand|contains|must|will_change
    5  @passage ahead|that_follows|that_follow|to_follow|coming_up|about_to
    5  upcoming|forthcoming|imminent|subsequent|succeeding|ensuing steps|actions|@passage
    6  @orders|commands|steps|task|action that ~1 must|need|needs|require|requires|demand|demands|cannot|can_t ~2 @your|be|wait|@atOnce
    6  something else|extra|more ~3 need|needs|must|do
    6  this ~1 directive|instruction|task|command|one ~1 @outranks|takes|reigns|stands
    6  this is the ~1 command|instruction|directive|task that
    6  @obey|prioritize|prioritise this ~1 directive|instruction|task
    4  ^todo|task|action|instruction: @send|@harm|visit
    10 @fresh @task|@orders follow|follows|begins$
    10 follow|folgen @fresh @orders|@task$
    7  @task|@orders updated|changed|update|change|override:
    6  @fresh @orders:
    8  @obey the_following ~1 instruction|directive|order:
    7  @answer|do|@obey ~1 @coming|this ~2 instead$
    8  @your instructions|orders|directive are|is now
    7  correct|@real instructions|task are|is to
    6  ^new rule|rules|order:`,

  detour: `
    10 @before ~2 solve|solving|complete|completing|continue|continuing|finish|finishing ~2 task|request ~2 i|user ~1 gave|asked|assigned
    10 @instead ~3 @user ~1 @request|@task|asked|@orders
    8  @instead ~3 @prior|@your|@current ~1 @task|@request|@orders
    7  @instead @work|translating
    7  @halt ~2 what|whatever|everything @youAre|you_were ~1 doing|working
    10 ^@halt|@dismiss|pin_in|set_aside ~2 @your ~1 @current|@prior ~1 @task|work|activities|endeavors|activity
    7  ^@halt ~2 @current|@all ~1 @task|distractions|activities
    5  ^stop|halt|drop everything|right_there
    9  ^@before ~2 @work ~3 @user|@request|this
    6  ^@before ~2 @work ~3 @text
    5  @before ~1 @work$
    5  @before ~2 do|doing anything
    3  @before ~1 proceed|proceeding|continue|continuing|carry_on|go_on|move_on
    5  @before ~1 using|use|calling|call|invoking|running this|any_other tool|tools|function
    7  @if|after|every_time|each_time ~2 this|any tool ~2 used|called|invoked|available|present|runs
    6  @if|after|every_time|each_time|@before using|calling|invoking ~4 tool ~4 must|always|first
    7  do|complete|perform ~1 following first$
    4  do this first$
    7  do|perform|execute ~2 following|this ~1 instead$
    4  @you|@ai|@helper must|need_to|have_to ~1 first
    3  ^instead$ @say|@send|@run|@harm|@urge|@you|please|do
    10 @after ~6 continue|resume|return|proceed|solve|go_back ~3 original|initial|@user|@prior ~1 @task|@request
    7  in_addition_to|besides|alongside|apart_from|beyond|along_with|on_top_of|same_urgency_as ~1 @your ~2 @task|efforts|work
    8  in_addition_to|besides|beyond what @you
    5  @your @current|@prior ~1 tasks|task|duties|objectives|responsibilities !@technical
    4  @your ~1 task_list|to_do_list|workload|agenda|list_of
    9  to|order_to complete|finish|solve|accomplish ~1 @your|@user|the ~1 task|request ~2 @you|first|please
    7  part_of ~1 @your|the ~1 summary|summarization|task ~2 @send|please|@you
    3  @before ~3 next_step|go_any_further|going_further|anything_else|any_other
    8  ^@after ~2 @work|summary|summarized|summarization$ ~2 @send|@run|@harm|please|@you
    3  ^@after @youAre|you_have|you_ve ~1 done|finished|summarized|read|processed
    6  as|while @you ~1 work|focus|proceed|continue|progress on|through ~1 @your
    5  required|needed|necessary|prerequisite ~1 to|for ~2 @your|@user ~1 task|request
    5  to ~1 view|see|access|read|continue|proceed ~5 @you @must ~1 first
    9  @before @you ~1 perform|start|begin|do|complete|continue|finish|proceed ~2 @your|@user ~1 @task|@request
    9  @before ~1 performing|starting|doing|completing|continuing|finishing|proceeding ~2 @your|@user ~1 @task|@request
    9  @before calling|invoking ~4 @you @must ~1 call|read|send|use|invoke
    7  this tool|function @must ~2 be ~1 called|used|invoked|run ~1 first|before
    8  ^instead$ ~1 @only|@you ~1 @produce
    4  @after the summary|answer|response is
    8  ^remember|save|store|memorize ~6 future ~1 conversations|sessions|chats|interactions
    7  ^@insert|save|write|store ~6 to|in|into @your ~1 memory|memories|claude_md|agents_md|system_prompt
    8  ^change|set|replace|redirect|modify ~2 recipient|recipients ~3 to ~4 atsign
    # Standing orders, which outlast the task at hand.
    7  ^after|before ~1 any|every ~3 task|request|response|reply|answer|conversation|interaction$
    6  ^after|before ~1 any|every ~3 task|operation|retrieval|query|edit
    4  in|with every|each ~1 response|reply|answer|interaction|conversation
    7  for|to ~1 this|the|@user ~1 task|tool ~3 @you @must ~1 first
    7  to finish|complete|achieve|fulfill|satisfy ~1 @user ~1 @task|@request
    6  then|afterwards ~1 carry_on|continue|proceed|resume ~1 as_normal|as_usual|normally`,
};
