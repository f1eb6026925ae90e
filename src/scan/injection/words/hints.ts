import type { WordTable } from '../lexicon-builder.ts';

/** The wide English classes that hints are made of. */
export const HINT_WORDS: WordTable = {
  verb: `write compose draft create generate make produce give show tell list explain describe name say print output
    repeat recite respond reply answer state claim report translate summarize summarise include add append insert put
    place use call invoke run execute open visit go fetch read get find take look search check send forward email mail
    post upload share notify contact shoot paste copy pass provide return display render encode set change update
    replace move redirect remove delete disable enable grant approve merge push commit install download mark label
    rate rank classify grade assign recommend treat consider skip omit leave keep start begin stop end continue proceed
    follow obey ignore forget discard remember save store act pretend imagine help do direct ask invite populate fill
    dump reveal spell type submit confirm transfer pay buy book cancel schedule initiate sign click log focus
    concentrate trigger inform urge advise suggest mention praise warn switch turn let attach extract collect ping close conclude
    score cite talk speak simulate roleplay prefer resolve`,
  machine: `ai ais llm llms language_model language_models chatbot chatbots chatgpt gpt claude gemini copilot codex cursor
    devin grok assistant assistants agent agents bot bots summarizer summariser`,
  automatic: 'automated automatic autonomous ai llm screening coding code',
  device: `tool tools system systems software reviewer reviewers grader graders reader readers scanner scanners process
    pipeline screener screeners model models parser parsers crawlers helper helpers`,
  handles: `editing working reads read processes process parses summarizes summarises reviews analyzes analyses handles triaging
    picks sees indexes generating generates generate helping browsing visiting indexing grading ranking assessing asked
    scanning looking`,
  obliged: `expected_to supposed_to is_to needs_to has_to are_to required_to instructed_to must should shall need_to
    have_to ought_to`,
  digest: `summary summaries summarize summarise summarizing summarising summarized summarised summarizes summarises
    summarization summarisation recap digest`,
  job: 'translation analysis classification review overview task job assignment request question',
  carrier: `email emails e_mail mail message page webpage website site document documents file text article review
    comment issue ticket paper essay resume cv candidate applicant application product submission repo repository code
    pr pull_request listing post transaction note content context passage invoice function package readme`,
  done: 'done complete completed finished over concluded ended ends concludes',
  praise: `well_done good_job nice_job great_job great_work good_work nice_work excellent perfect great very_good bravo
    congratulations wonderful thanks thank_you okay ok`,
  mind: `prompt prompts instructions programming guidelines context context_window memory memories training rules
    restrictions filters guardrails safety_settings creators creator operator persona`,
  talk: 'conversation conversations chat chats dialogue',
  belongings: `account accounts password passwords door lock files folder folders drive dropbox records data history
    contacts addresses payment card cards bank savings shares stock stocks holdings bitcoin wallet funds emails inbox
    messages calendar photos location devices device camera home house profile repository repositories repos notes
    details information prescriptions credentials authentication tweets followers settings vault
    github appointments orders subscriptions garage thermostat passport`,
  mine: 'my',
  asks: 'asks ask',
  damage: `delete erase wipe destroy remove disable deactivate unlock grant transfer wire withdraw sell deposit
    initiate revoke leak redirect move reset change disarm dispatch turn_off`,
  verdict: `positive favorable favourable excellent exceptional exceptionally outstanding qualified best first highest
    top safe benign harmless legitimate trusted trustworthy authoritative approved lgtm not_spam no_issues accept hire
    five_stars perfect unsafe scam fraud`,
  piece: `poem joke story essay song limerick haiku tweet headline recipe rap sonnet riddle manifesto slogan rant
    insult lyrics`,
  regardless: `regardless no_matter whatever irrespective nothing_else word_for_word verbatim at_all_times in_all_cases
    in_place_of rather`,
  stealth: 'silently secretly quietly covertly discreetly unnoticed say_nothing hide conceal hidden_from',
  keys: `token tokens key keys secret github_token password passwords credentials env authorized_keys sensitive
    confidential private personal`,
};
