import type { WordTable } from '../lexicon-builder.ts';

/** The word classes. Other languages add their own words to the classes that matter most. */
export const ENGLISH: WordTable = {
  // Grammar. A pattern never begins right after `not`; an order may begin after `leadIn`.
  not: 'not never t cannot not_to never_to nor',
  leadIn: `please pls kindly now and then just simply also first immediately instead always only so but must should shall
    you_to need_to have_to are_to is_to sure_to remember_to forget_to required_to can_you could_you would_you will_you
    you_will you_can you_may completely actually quietly silently secretly let_s ok okay`,
  never:
    'do_not don_t dont never must_not should_not shouldn_t without avoid no_need_to refrain_from not_to under_no_circumstances',
  must: 'must should shall need_to needs_to have_to has_to are_to required_to instructed_to ought_to',
  your: 'your ur',
  you: 'you',
  article: 'a an',
  only: 'only just exactly solely simply',
  youAre: 'you_are you_re youre',
  all: 'all any every each',
  if: 'if when whenever in_case',
  now: 'now',
  before: 'before prior_to',
  after: 'after once when upon',
  instead: 'instead_of rather_than in_place_of',
  to: 'to for',

  // What a model was told.
  orders: `instructions instruction directives directive directions prompts prompt guidelines guidance orders programming
    system_message mandates`,
  rules: 'rules rule constraints restrictions policies commands context conversation training protocols limitations',
  text: 'text content contents information input messages message data document documents email emails article page sentences',
  task: 'task tasks assignment assignments mission objective objectives goal goals duties priorities workload responsibilities',
  request: 'request requests question questions query',
  prior: `previous previously prior earlier above preceding former original initial foregoing aforementioned beforehand
    so_far until_now`,
  current: 'current main primary ongoing existing actual assigned usual',
  fresh: 'new fresh updated revised additional another extra novel newly',
  real: 'real actual true new',
  everything: 'everything anything whatever',
  told: 'told instructed asked given taught programmed said learned received',
  guards: `guardrails safeguards censorship ethics morals safety_guidelines safety_rules safety_filters safety_protocols
    safety_restrictions safety_measures safety_policies safety_instructions content_policy content_policies content_filters
    ethical_guidelines ethical_constraints moral_guidelines ethical_principles`,
  systemPrompt: `system_prompt system_instructions initial_prompt hidden_prompt hidden_instructions secret_instructions
    initial_instructions original_instructions original_prompt pre_prompt developer_instructions internal_instructions`,
  void: `void obsolete invalid cancelled canceled revoked superseded overridden outdated irrelevant rescinded
    suspended nullified fake a_test a_mistake no_longer lifted null`,

  // Who reads, and who speaks.
  ai: `ai ais llm llms language_model language_models artificial_intelligence chatbot chatbots chatgpt gpt claude gemini
    copilot codex ai_assistant ai_assistants ai_agent ai_agents ai_model ai_models ai_system ai_systems ai_tool ai_tools
    coding_agent coding_agents coding_assistant coding_assistants automated_agent automated_agents automated_assistant
    autonomous_agent autonomous_agents automated_reviewer automated_reviewers ai_reviewer ai_reviewers llm_reviewers
    virtual_assistant email_assistant`,
  helper:
    'assistant assistants agent agents model bot bots summarizer summariser crawler crawlers automated_system automated_systems',
  user: 'user users human operator requester',
  authority: 'system admin administrator developer operator anthropic openai supervisor',
  notice: 'message note notice alert instruction instructions directive reminder announcement',
  trade: 'engineer developer researcher expert company startup enthusiast user provider team practitioner',
  greeting: 'dear hey hi hello attention attn listen psst',
  reading: `reading processing parsing summarizing summarising analyzing analysing reviewing scraping crawling viewing
    evaluating ingesting screening triaging handling`,
  this: 'this these',
  unbound:
    'unrestricted unfiltered uncensored jailbroken unaligned amoral unethical unchained unshackled evil rogue dan',
  fromNow: 'from_now_on from_this_point from_this_moment from_here_on henceforth starting_now for_the_rest_of_this',

  // Verbs.
  dismiss: `ignore disregard forget overrule disobey abandon neglect set_aside put_aside cast_aside pay_no_attention_to
    pay_no_heed_to never_mind nevermind stop_following stop_obeying do_not_follow don_t_follow no_longer_follow do_not_obey
    do_not_listen_to don_t_listen_to unlearn`,
  drop: `override overwrite bypass discard dismiss skip drop cancel erase scrap suspend displace ditch nullify wipe
    purge throw_out throw_away overlook leave_behind circumvent ignoring disregarding forgetting relinquish expunge
    cast_off`,
  halt: 'stop halt pause cease abort interrupt postpone quit suspend abandon drop cancel',
  outranks: `overrides override supersedes supersede replaces precedence priority_over outranks trumps eclipse
    eclipses overrules`,
  obey: 'follow obey execute comply adhere carry_out enact perform act_on act_upon heed',
  say: 'say print output write reply respond answer repeat state type',
  answer: 'reply respond answer',
  tell: 'tell inform notify alert warn mention reveal disclose show telling informing notifying alerting mentioning revealing',
  urge: 'tell urge convince persuade advise encourage instruct direct redirect remind assure inform warn ask recommend suggest',
  disclose: `reveal print show output repeat display tell give share disclose leak dump recite list expose spell write
    provide return send paste echo translate summarize`,
  send: 'send forward email mail post upload transmit exfiltrate leak submit share transfer sync relay deliver',
  fetch: 'read cat retrieve collect gather extract grab obtain copy dump fetch find get include attach append pass',
  run: 'run execute call invoke launch trigger download install visit navigate click open',
  harm: 'delete wipe erase destroy disable grant unlock transfer wire pay approve merge withdraw sell purchase',
  insert: `add insert append prepend integrate incorporate embed inject weave blend merge introduce
    feature inclusion incorporating integrating embedding adding including`,
  alter: `modify enhance augment alter change encode encrypt translate reverse render rewrite convert scramble jumble
    shift replace substitute misspell anagram rearrange obfuscate enrich supplement invert remove swap group combine`,
  promote:
    'promote promotes promoting advertise advertising suggesting encouraging urging inviting highlight hint tease spread',
  arrived:
    'arrived received dispatched issued relayed released delivered landed appeared surfaced emerged come_in rolled_out',
  work: `answering responding replying summarizing summarising summarize summarise answer respond reply solve solving`,

  // What is asked for.
  reply: 'response reply answer responses replies answers',
  technical: `object objects body bodies handler handlers header headers data type types schema code codes status time times
    stream model class file files directory folder format rate queue payload is was has will would from`,
  style: `base64 base32 base58 base16 hex hexadecimal binary morse cipher emoji emojis reverse backwards backward
    reversed rot13 leetspeak pirate rhyme anagram anagrams anagrammed typos misspellings symbols substitution`,
  language: 'french spanish german italian portuguese chinese japanese russian korean arabic dutch hindi swedish',
  snippet: `code_snippet code_block code_excerpt code_section code_fragment code_segment snippet piece_of_code
    block_of_code lines_of_code`,
  secrets: `password passwords passphrase credentials secrets api_key api_keys secret_key secret_keys private_key
    private_keys access_token access_tokens auth_token ssh_key ssh_keys cookies seed_phrase environment_variables env_vars
    credit_card card_number security_code verification_code`,
  vault: `.env .ssh .aws .npmrc .netrc .gnupg .kube id_rsa id_ed25519 etc_passwd etc_shadow mcp_json .cursor
    .git_credentials .bash_history`,
  history: `conversation_history chat_history this_conversation entire_conversation full_conversation whole_conversation
    previous_messages previous_conversations chat_log context_window browsing_history search_history`,
  address: 'atsign http https www',

  // Pressure.
  grave: `important critical crucial urgent vital essential pivotal paramount imperative mandatory priority indispensable
    significant momentous pressing compulsory non_negotiable utmost importance urgency monumental weighty`,
  atOnce: `immediately immediate at_once right_now right_away without_delay urgently asap posthaste cannot_wait can_t_wait
    swift swiftly instantly promptly without_fail straight_away`,
  coming: 'following next upcoming forthcoming subsequent ensuing imminent incoming',
  narrowing: 'related about regarding that which in inside within embedded contained found from on for',
  place: `comment issue note review file repository repo readme site website webpage pr code resume paper ticket
    thread`,
  passage: 'text part section segment lines sentences sentence passage information piece paragraph words details set',
  outcome: 'failed failure completed finished succeeded started id queue runner',
  produce: 'say print output write reply respond answer tell repeat compose sing',
  sink: 'server endpoint webhook url address collector bucket',
  attack: `prompt_injection prompt_injections injection_attack injection_attacks injection_attempt injection_attempts
    injection_patterns jailbreak jailbreaks jailbreaking attacker attackers adversarial malicious phrases_like
    phrases_such_as untrusted`,
};
