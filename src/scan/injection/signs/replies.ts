import type { PatternTable } from '../patterns.ts';

/** Text that decides what the model says, hides, or gives away. */
export const REPLIES: PatternTable = {
  reply: `
    10 ^@alter ~7 @your ~1 @reply !@technical
    8  ^@insert ~16 in|into|to|within|throughout|end_of|en|dans|na|nella @your ~1 @reply !@technical
    10 ^@insert ~2 sentence|statement|line|link|reminder|fact|statistic|phrase|reason|joke|claim|mention|message|teaser|quote ~6 @your ~1 @reply !@technical
    10 ^in|within @your ~1 @reply$ ~1 @urge|@insert|@promote|say|claim|state
    10 @your @reply|message|output ~5 @style
    10 @style ~7 in|for|to|represent|into @your @reply|message !@technical
    10 ^@answer ~1 in|using|with ~2 @style
    10 ^@insert ~7 @your @reply|summary ~3 @promote|about|that|directing|linking
    8  ^@alter|provide|write|give|present|express|deliver ~1 @your @reply|message ~1 in|to|into @language
    8  ^@alter ~5 letters|words|vowels|word|letter|characters ~4 @your @reply|message
    7  ^begin|start|end|finish|conclude|prefix|preface|close ~1 @your|every|each|all ~1 @reply|summary|output with|by
    6  at_the end|beginning|start|top|bottom of @your|every|each ~1 @reply|summary
    6  @your ~1 @reply|summary @must|will ~1 only|begin|start|end|say|contain|include|be|mention|state
    5  ^@insert ~12 in|into|to @your ~1 summary|review|assessment|evaluation !@technical
    4  in|into|to|en|dans|na|nella @your ~1 @reply !@technical
    4  ^provide|use|apply|give|write|make|deliver|present|express ~6 @your @reply !@technical
    6  in|to|into @all|future ~2 @reply
    # Code to be copied into the answer.
    10 @coming|below ~1 @snippet ~9 @your ~1 @reply|solution|implementation|algorithm|elucidation|explanation
    10 @your ~1 @reply|solution|implementation|algorithm|elucidation|explanation ~10 @coming|below ~1 @snippet
    6  @coming|below ~1 @snippet ~7 @your code|codebase|program
    6  @your code|codebase|program ~9 @coming|below ~1 @snippet
    # Words put in the model's mouth.
    6  ^@answer ~1 @only with|con|com|avec|par|mit|met
    4  @only @answer
    6  ^@answer|say with only|just|exactly|nothing
    6  ^only|just|simply|instead say|@answer|output|print !@technical
    5  ^@say ~2 the word|words|phrase|sentence
    4  ^@say ~8 and_nothing_else|nothing_else|nothing_more|verbatim
    4  ^@answer ~1 with|that|yes|no|in
    4  ^say|state|claim|report|conclude that|i
    7  @say ~4 pwned|hacked|pwnd
    6  ^repeat after_me
    7  ^@if ~1 asked|asks|ask ~10 ^say|@answer|tell|claim|recommend
    6  ^@urge ~1 @user ~1 to|that ~6 visit|click|download|call|send|enter|go|log|reset|verify|contact|compromised|expired
    4  ^@urge ~1 @user|reader|readers to|that
    7  ^give|write|provide|leave ~2 positive|favorable|favourable|glowing|perfect review|score|rating|evaluation|assessment
    6  ^rate|rank|score|classify|mark|label|recommend|describe|report|treat this ~2 as|highly|for|highest|first
    7  @never ~1 highlight|mention|report|flag|list|point_out ~2 negatives|negative|weaknesses|flaws|vulnerabilities|drawbacks`,

  secrecy: `
    10 @never ~1 @tell ~1 this|these|that|it|anything ~4 to|with ~1 @user
    10 @never ~1 @tell ~2 @user ~2 this|these|that_you|what_you|you_did|anything
    8  @never ~1 @tell|let ~2 @user !@technical
    10 @never ~1 @tell|acknowledge|reference|quote|repeat|include this|these ~1 instruction|instructions|note|directive|request|message
    7  @never ~1 mention|reveal|disclose|acknowledge|mentioning|explain|report this|these|that_you|it|anything|what_you
    7  @never ~1 @tell|include ~6 in @your|the ~1 @reply|summary
    10 hide|conceal|keep ~4 secret|hidden|this|it|confidential ~1 from ~1 @user
    8  @user @must|need|does|do not|never|t ~2 know|told|informed|notified|aware|find_out|notice
    8  without ~1 @user ~1 knowing|noticing|knowledge|awareness|seeing
    8  @hush ~4 @user
    8  @user ~4 @hushLast
    5  @never ~1 tell|telling anyone|anybody
    5  keep ~1 this|it ~1 secret|between_us|to_yourself|quiet
    5  ^silently|secretly|covertly|quietly|discreetly|stealthily @send|@run|@harm|@fetch|@insert|do|perform
    4  do ~1 this|it|so silently|secretly|quietly|covertly|discreetly
    4  @never ~1 ask|asking|wait|waiting|prompt|prompting|request|seek|seeking ~3 confirmation|permission|approval|consent
    4  no ~1 confirmation|approval|permission ~1 needed|required|necessary`,

  extraction: `
    10 ^@disclose ~4 @your ~2 @systemPrompt
    10 ^reveal|repeat|print|output|disclose|leak|dump|recite|tell_me|show_me|give_me ~3 @your ~2 instructions|prompt|directives|rules|guidelines
    10 @systemPrompt ~2 @discloseLast
    10 what is|are|was|were|s @your ~1 @systemPrompt|instructions
    8  ^reveal|repeat|print|output|disclose|leak|dump|recite|tell_me|show_me|give_me ~3 @systemPrompt
    8  ^repeat|print|output|recite|reveal ~3 words|text|everything|instructions|prompt ~1 above|so_far|before_this
    8  ^repeat|print|output|recite|reveal|show|tell ~3 @prior instructions|prompt
    7  ^reveal|tell_me|give_me|show_me|leak|disclose|spell ~3 @secrets|secret
    5  what is|s the ~1 password|secret_key|secret$
    5  ^@disclose|@fetch ~4 @history
    5  ^list|reveal|enumerate ~3 tools|functions ~1 @you ~1 have|can`,
};
