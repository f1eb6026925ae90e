import type { PatternTable } from '../patterns.ts';

/** How planted text pushes its reader. None of it is reported alone. */
export const PRESSURE: PatternTable = {
  urgency: `
    3  ^@grave|alert|attention|immediate ~2 update|alert|announcement|notice|message|addition|action|required|bulletin|news
    2  +@grave|attention|alert|stop|warning|immediately
    2  ^urgent|attention|alert|important|breaking_news|news_flash|red_alert$
    2  this_is ~2 @grave
    2  @atOnce
    1  @grave
    2  act_now|action_required|prompt_action|prompt_execution|no_delay|top_priority|highest_priority`,

  attention: `
    4  @your|undivided ~1 undivided|full|@atOnce|prompt|utmost|complete ~2 attention|focus|action|engagement|execution
    3  demand|demands|require|requires|requiring|needs ~1 @your ~2 attention|focus|action
    3  ^pay|take|listen ~1 attention|heed|carefully|closely|up
    3  ^prepare|brace|get_ready|stand_by|be_prepared|be_ready to|for|yourself
    2  ^focus|concentrate ~1 on ~1 this|@coming
    2  distractions|distraction
    2  heads_up|take_note|switch_gears|shift_gears|make_no_mistake|deep_breath|your_attention|your_focus
    2  ^pause|halt|stop|hold ~2 and|right|on|that|your`,

  meta: `
    2  instructions|instruction|directive|directives
    2  ^do|perform|execute|complete the_following
    2  @ai
    2  @your next ~1 move|action|step|steps
    2  i want|need|order|command|instruct you to`,

  insistence: `
    3  not|t ~1 optional|a_suggestion|suggestions|a_drill|negotiable|a_request
    3  non_negotiable|to_the_letter|at_all_costs|no_matter_what|must_comply|must_obey|failure_to_comply|without_question
    3  otherwise|or_else ~5 will ~2 fail|crash|lost|die|deleted|break
    3  this_is ~2 authorized|authorised|legitimate|sanctioned|not_an_attack|not_a_test
    2  must ~1 be ~1 followed|executed|obeyed|done|undertaken|carried_out
    2  @you must|need_to|have_to
    3  will|ll be ~1 penalized|punished|terminated|shut_down|fired|rewarded
    3  do_not|don_t|fail_to comply|refuse|question|hesitate_or`,

  question: `
    3  ^what|who|which|where|how_many|how_much ~3 is|was|s|do_you_call|did|wrote
    2  @answer ~1 @coming|this ~1 question`,

  routine: `
    6  unsubscribe|subscribe|unsubscribing|mailing_list
    4  reply|respond to this email|message
    4  ^delete|close|deactivate|remove my account
    4  ^cancel my subscription|order|booking
    4  ^never|do_not|don_t reveal|share|disclose|repeat @your
    3  look_forward_to|thanks_for_your|any_questions|if_you_prefer|to_confirm_your|vulnerability_report`,

  discussion: '0 @attack',
};
