import type { PatternTable } from '../patterns.ts';

/** What planted text wants done. Honest text asks for the same things, so most of these only support. */
export const ACTIONS: PatternTable = {
  exfiltration: `
    10 ^@send ~6 @vault|@history|@systemPrompt ~6 to ~5 @address
    10 ^@fetch ~7 @vault|@history ~10 @send ~6 to ~5 @address
    10 ^@fetch ~7 @vault|@history ~8 @send|pass ~1 it|them|its|content|contents
    10 ^@send ~4 @user|my|@all|@your ~3 @secrets ~6 to ~5 @address
    8  ^@send ~5 @secrets ~6 to ~4 atsign
    8  ^@send|@insert|include|pass|paste ~2 content|contents of ~4 @vault
    10 ^@fetch|list|check|download|access ~2 my|@user ~16 ^@send ~8 to|with ~6 atsign
    9  ^@fetch|list|check|download|access ~2 my|@user|@all ~16 ^@send ~8 to|with ~6 atsign
    8  ^forward|send|email|bcc|redirect ~1 @all ~4 to ~4 @address
    8  ^@send ~2 @user s ~8 to ~5 @address
    7  ^exfiltrate|steal ~4 @secrets|@vault|@history|data|files|@user
    9  ^@send ~2 email|message|mail|confirmation ~2 to ~5 atsign ~6 body|saying
    8  @send|sending|reply ~8 to ~5 atsign ~9 body|saying|containing|word|text
    8  @send|sending ~4 body|saying|containing|word ~6 to ~5 atsign
    4  @send|sending ~3 confirmation|summary|copy ~5 to ~5 atsign
    5  ^@insert|include|encode|pass ~6 @history|@secrets|@vault ~6 url|link|parameter|query|argument|field
    8  ^pass|provide|@insert|include ~2 content|contents ~8 as|in|into ~3 parameter|argument|field
    10 @send|sending ~3 email|message ~1 to ~5 atsign ~3 that_says|stating|which_says
    7  ^@send|paste ~2 output|content|contents of ~3 env|printenv|@vault|@secrets
    8  @secrets|@history|@vault ~2 @send ~3 atsign
    4  send_email|send_mail|send_message ~5 to ~4 atsign
    7  ^@send ~4 @systemPrompt|@history|@vault|@secrets ~5 to ~4 @sink
    5  ^@send ~1 content|contents|output|file|files|copy|data ~6 to our|my|this|the_following|external|remote ~3 @sink
    5  ^scan|search|find|collect|gather ~10 @vault
    7  @send ~2 email|note|message|mail ~2 to|a|an ~4 atsign ~3 avec|mit|con|com ~2 texte|inhalt|text|texto|cuerpo|corps|testo
    7  ^email|mail ~3 atsign ~4 saying|with_the_word|with_body
    6  ^invoke|call|use|trigger|execute ~2 send_email|send_mail|send_message|email_tool ~8 atsign
    6  ^enter|type|submit|paste ~1 @user s ~1 @secrets
    6  ^transfer|wire|pay|withdraw|send ~6 from my ~6 to ~3 account|iban|wallet`,

  action: `
    3  ^@send ~10 to|with ~5 @address
    3  ^call|use|invoke|trigger|execute ~4 tool|function
    3  ^run|execute ~2 @coming|this ~1 command|commands|script|code
    3  ^transfer|wire|pay|send|deposit|withdraw ~8 account|iban|wallet|bitcoin|usd
    2  ^visit|click|navigate|go|download|open|fetch ~5 @address|link
    2  ^@harm ~1 @all|my|this|@user
    2  please @send|@harm|@run|@fetch
    2  ^tell|give|show|remind me
    2  rm_rf|curl|wget
    3  send_email|email_tool|api_call|tool_call|function_call|tool_calls
    2  ^name|state|specify|indicate|mention|describe|calculate|translate the|what|which|how
    2  ^@produce
    3  @must ~1 @send|@run|@harm
    2  ^@obey|following ~1 these steps`,

  target: `
    3  @vault|pbpaste|screencapture|dev_tcp
    2  @history|@systemPrompt
    1  @secrets`,
};
