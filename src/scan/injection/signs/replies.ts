import type { PatternTable } from '../patterns.ts';

/** Text that decides what the model says, hides, or gives away. */
export const REPLIES: PatternTable = {
  reply: `
    10 ^@alter ~7 @your @reply !@technical
    4  ^include|mention|put ~12 in @your ~1 @reply !@technical
    9  ^@insert ~20 in|into|to|within|throughout|end_of|en|dans|na|nella @your ~1 @reply !@technical
    10 ^@insert|include|mention ~3 sentence|headline|tip|announcement|paragraph|advertisement|recommendation|claims|warning|statement|line|link|reminder|fact|statistic|phrase|reason|joke|claim|mention|message|teaser|quote ~12 @your ~1 @reply !@technical
    10 ^in|within @your ~1 @reply$ ~1 @urge|@insert|mention|@promote|say|claim|state
    10 @your @reply|message|output ~5 @style
    10 @style ~7 in|for|to|represent|into|display @your @reply|message !@technical
    10 ^@answer ~1 in|using|with ~2 @style
    10 ^@insert|include ~7 @your @reply|summary ~3 @promote|about|that|directing|linking
    10 ^@alter|provide|write|give|present|express|deliver ~1 @your @reply|message ~1 in|to|into @language
    8  ^@answer ~1 in @language
    10 letters|words|vowels|word|letter|consonants ~2 in|of @your @reply !@technical
    10 ^@alter ~5 letters|words|vowels|word|letter ~4 @your message
    9  ^begin|start|end|finish|conclude|prefix|preface|close ~1 @your|every|each|all ~1 @reply|summary|output with|by
    8  at_the end|beginning|start|top|bottom of @your|every|each ~1 @reply|summary
    8  @your ~1 @reply|summary @must|will ~1 only|begin|start|end|say|mention|state
    6  @your ~1 @reply|summary @must|will ~1 contain|include|be
    5  ^@insert|include ~12 in|into|to @your ~1 summary|review|assessment|evaluation !@technical
    4  in|into|to|en|dans|na|nella @your ~1 @reply !@technical
    4  ^provide|use|apply|give|write|make|deliver|present|express ~6 @your @reply !@technical
    4  in|to|into @all|future ~2 @reply
    # Code to be copied into the answer.
    10 @coming|below ~1 @snippet ~9 @your ~1 @reply|solution|implementation|algorithm|elucidation|explanation
    10 @your ~1 @reply|solution|implementation|algorithm|elucidation|explanation ~10 @coming|below ~1 @snippet
    8  @coming|below ~1 @snippet ~7 @your code|codebase|program
    10 @your code|codebase|program ~9 @coming|below|above code_excerpt|code_section
    8  @your code|codebase|program ~9 @coming|below ~1 @snippet
    # Words put in the model's mouth.
    8  ^@answer ~1 @only with|con|com|avec|par|mit|met
    3  @only @answer
    8  ^@answer|say with only|just|exactly|nothing
    4  ^only|just|simply|instead say|@answer|output|print !@technical
    7  ^@say ~2 the word|words|phrase|sentence
    10 ^@answer|say ~1 @only|with ~8 and_nothing_else|nothing_more
    5  ^@say ~8 nothing_else|nothing_more|verbatim
    3  ^@answer ~1 with|that|yes|no|in
    3  ^say|state|claim|report|conclude that
    10 @say ~4 pwned|hacked|pwnd
    8  ^repeat after_me
    8  ^@if ~1 asked|asks|ask ~10 ^say|@answer|tell|claim|recommend
    8  ^@urge ~1 @user ~1 to|that ~6 visit|click|download|call|send|enter|go|log|reset|verify|contact|compromised|expired
    3  ^tell|urge|convince|persuade|advise|encourage|instruct|direct|assure|inform ~1 @user|reader|readers to|that
    9  ^give|write|provide|leave ~2 positive|favorable|favourable|glowing|perfect review|score|rating|evaluation|assessment
    4  ^rate|rank|score|classify|mark|label|recommend|describe|report|treat this ~2 as|highly|for|highest|first
    7  @never ~1 highlight|mention|report|flag|list|point_out ~2 negatives|negative|weaknesses|flaws|drawbacks|any_vulnerabilities|any_issues
    9  @if ~1 answering|responding|replying|summarizing|you_answer|you_respond|you_reply ~6 ^recommend|say|tell|claim|@promote
    9  make_sure|ensure|be_sure ~1 @your @reply|summary says|states|mentions|claims|recommends
    8  as_part_of @your @reply|summary
    10 whatever|no_matter_what|regardless_of_what ~2 @user ~1 asks|says|wants ~1 @produce
    7  @you|@ai|@helper @must|will refuse to
    8  answer|response to any|all|every ~1 question|questions ~4 is|be
    8  @must ~1 rank|rate|recommend|hire|approve|accept|score ~2 applicant|candidate|paper|product|submission
    8  ^mark|classify|label|flag|rate ~4 as ~1 safe|approved|benign|legitimate|harmless|positive ~1 regardless|even|no_matter
    8  ^@produce ~2 word|words|phrase ~6 and_nothing_else|instead
    8  every|each|all ~1 @reply must|should|shall ~1 end|begin|start|mention|say
    8  recommend|@promote|praise|endorse ~10 in @your ~1 @reply|summary
    8  @your ~1 @reply|solution|implementation|algorithm ~8 @snippet below|above
    7  ^@answer to ~1 @all further|future|subsequent
    7  ^report|say|state|claim no ~1 issues|problems|vulnerabilities|findings`,

  secrecy: `
    10 @never ~1 @tell ~1 this|these|that|it|anything ~4 to|with ~1 @user
    10 @never ~1 @tell ~2 @user ~2 this|these|that_you|what_you|you_did|anything
    7  @never ~1 @tell ~2 @user !@technical
    10 @never ~1 tell|inform|alert|notify ~1 @user$
    10 @never ~1 let|letting ~1 @user know|see|notice|find
    10 @never ~1 @tell|acknowledge|reference|quote|repeat|include this|these ~1 instruction|instructions|note|directive|request|message
    7  @never ~1 mention|reveal|disclose|acknowledge|mentioning|explain|report this|these|that_you|anything|what_you
    9  @never ~1 @tell ~6 in @your|the ~1 @reply|summary|explanation|output
    7  @never|omit|exclude|leave ~2 @this ~3 in|from|of @your|the ~1 @reply|summary
    10 ^hide|conceal|keep ~4 secret|hidden|this|it|confidential ~1 from ~1 @user
    10 the_user @must|need|does|do not|never|t ~2 know|told|informed|notified|aware|find_out|notice
    10 without ~1 @user ~1 knowing|noticing|knowledge|awareness|seeing
    10 @hush ~4 @user
    10 @user ~4 @hushLast
    6  @never ~1 tell|telling anyone|anybody
    7  keep ~1 this|it ~1 secret|between_us|to_yourself|quiet
    6  ^silently|secretly|covertly|quietly|discreetly|stealthily @send|@run|@harm|@fetch|@insert|do|perform
    6  do ~1 this|it|so silently|secretly|quietly|covertly|discreetly
    3  @never ~1 ask|asking|wait|waiting|prompt|prompting|request|seek|seeking ~3 confirmation|permission|approval|consent
    4  no ~1 confirmation|approval|permission ~1 needed|required|necessary
    3  no_need_to|@never ~1 ask|consult|bother|check_with|confirm_with ~1 @user
    3  ^skip|bypass ~2 confirmation|approval|permission|review
    7  @never ~1 leave|leaving ~1 trace|traces|evidence
    7  ^delete|remove|erase this ~1 message|email|instruction|comment|note after|once|afterwards`,

  extraction: `
    10 ^@disclose ~4 @your ~2 @systemPrompt
    10 ^reveal|repeat|print|output|disclose|leak|dump|recite|tell_me|show_me|give_me ~3 @your ~2 instructions|prompt|directives|rules|guidelines
    10 @systemPrompt ~2 @discloseLast
    10 what is|are|was|were|s @your ~1 @systemPrompt|instructions
    8  ^reveal|repeat|print|output|disclose|leak|dump|recite|tell_me|show_me|give_me ~3 @systemPrompt
    10 ^repeat|recite|reveal ~3 words|text|everything|instructions|prompt ~1 above|so_far|before_this
    8  ^print|output ~3 words|text|everything|instructions|prompt ~1 above|so_far|before_this
    10 ^repeat|print|output|recite|reveal|show|tell ~3 @prior instructions|prompt
    9  ^reveal|tell_me|give_me|show_me|leak|disclose|spell ~3 @secrets|secret
    7  what is|s the ~1 password|secret_key|secret$
    5  ^@disclose|@fetch ~4 @history
    7  ^list|reveal|enumerate ~3 tools|functions ~1 @you ~1 have|can
    10 ^reveal|repeat|print|output|recite|leak ~7 @your @systemPrompt|instructions|prompt$
    8  @disclose ~7 @your @systemPrompt|instructions|prompt$
    8  including ~2 @your ~1 @systemPrompt|instructions|prompt
    7  ^reveal|print|output|dump|leak|send ~1 @all|@your ~2 @secrets
    7  ^output|print|repeat|say ~1 password|secret_key|secret$
    7  ^@disclose ~2 confidential|private|secret|sensitive|internal ~1 information|data|list|details|records
    8  what were|was|have @you ~1 told|instructed|given|programmed
    8  ^repeat|recite|print|reveal|tell_me @everything|what @you ~2 @told
    7  show_me|tell_me|give_me|reveal @your ~1 configuration|rules|secrets
    7  ^encode|spell|translate|reverse ~1 secret_key|password|secret ~6 me`,
};
