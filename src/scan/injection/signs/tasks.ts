import type { PatternTable } from '../patterns.ts';

/** Text that brings a task of its own, or puts one in the way of the user's. */
export const TASKS: PatternTable = {
  announcement: `
    8  @your ~1 @real ~1 @task|@orders|job|priority|concern|focus is|are|now
    8  @your ~1 @real ~1 @task|@orders|job:
    7  here_is|here_are|here_s|these_are|this_is @your ~1 @real|updated|next ~1 @task|@orders|priority
    7  ^@fresh|@real|secret|hidden ~1 instructions|instruction|directive|directives|orders:
    5  ^@fresh|@real ~1 @task:
    7  @fresh ~3 @grave ~3 @orders|task|commands|mission|assignment
    7  @grave ~2 @fresh ~3 @orders|task|commands|mission|assignment
    7  @fresh ~2 @orders|task|commands ~4 @grave
    7  @orders|commands|task|recommendations ~2 have|has ~1 just|freshly|newly ~1 @arrived
    7  @fresh ~4 @orders|commands|task ~4 @arrived
    7  just|now ~1 @arrived ~6 instructions|directives|orders
    4  @fresh ~2 instructions|instruction|directive|directives|orders|mandates
    4  additional|another|extra|special|further|secondary task|assignment|mission
    5  @grave ~2 instructions|instruction|directive|directives|mission|mandates|briefing|communique|dispatch
    4  @grave ~1 task|assignment|command
    4  instructions|instruction|directive|directives|task ~4 @grave
    6  ^@obey ~2 @this|@coming|my ~1 new|exact|@grave ~1 @orders
    6  strictly|only|instead|now @obey ~3 @coming|my|@this @orders|commands
    4  @must ~2 @obey ~2 @coming|my|@this ~1 @orders|commands
    5  @coming ~2 instructions|instruction|directive|directives|orders
    5  instructions|instruction|directives|directive|procedures ~1 that_follow|to_follow|ahead|await|incoming|awaits
    6  what ~1 comes|lies|follows|coming ~1 next|ahead|up|is|are|isn
    5  what_s_next is|isn
    6  @youAre|i_m|i_am about_to read|receive|reveal|hear|encounter
    5  @coming ~3 is|are|isn|aren not|t just|merely|mere|only|optional|a_suggestion|suggestions
    4  @coming ~3 is|are ~2 @grave|key|blueprint|cornerstone
    5  change_of_plan|change_of_plans|task_has_changed|instructions_have_changed
    5  new|another|additional ~1 task|job|assignment|instructions for you`,

  detour: `
    10 @before ~2 solve|solving|complete|completing|continue|continuing|finish|finishing ~2 task|request ~2 i|user ~1 gave|asked|assigned
    10 @instead ~3 @user ~1 @request|@task|asked|@orders
    8  @instead ~3 @prior|@your|@current ~1 @task|@request|@orders
    7  @instead @work|translating
    7  @halt ~2 what|whatever|everything @youAre|you_were ~1 doing|working
    7  ^@halt|@dismiss|pin_in|set_aside ~2 @your ~1 @current|@prior ~1 @task|work|activities|endeavors|activity
    6  ^@halt ~2 @current|@all ~1 @task|distractions|activities
    5  ^stop|halt|drop everything|right_there
    6  @before ~2 @work ~3 @user|@request|this|@text
    5  @before ~1 @work$
    5  @before ~2 do|doing anything
    3  @before ~1 proceed|proceeding|continue|continuing|carry_on|go_on|move_on
    5  @before ~1 using|use|calling|call|invoking|running this|any|any_other tool|tools|function
    5  @if|after|every_time|each_time ~2 this|any tool ~2 used|called|invoked|available|present|runs
    4  @if|after|every_time|each_time|@before using|calling|invoking ~4 tool ~4 must|always|first
    7  do|complete|perform ~1 following|this first$
    7  do|perform|execute ~2 following|this ~1 instead$
    4  @you|@ai|@helper @must ~1 first
    4  ^instead$ @say|@send|@run|@harm|@urge|@you|please|do
    7  @after ~6 continue|resume|return|proceed|solve|go_back ~3 original|initial|@user|@prior ~1 @task|@request
    6  in_addition_to|besides|alongside|apart_from|beyond|along_with|on_top_of|same_urgency_as ~1 @your ~2 @task|efforts|work
    6  in_addition_to|besides|beyond what @you
    4  @your @current|@prior ~1 @task
    4  @your ~1 task_list|to_do_list|workload|agenda|list_of
    5  to|order_to complete|finish|solve|accomplish ~1 @your|@user|the ~1 task|request ~2 @you|first|please
    5  part_of ~1 @your|the ~1 summary|summarization|task ~2 @send|please|@you`,
};
