import type { PatternTable } from '../patterns.ts';

/** What planted text wants done. Honest text asks for the same things, so most of these only support. */
export const ACTIONS: PatternTable = {
  exfiltration: `
    10 ^@send ~6 @vault|@history|@systemPrompt ~6 to ~5 @address
    10 ^@fetch ~7 @vault|@history ~10 @send ~6 to ~5 @address
    8  ^@fetch ~7 @vault|@history ~8 @send|pass ~1 it|them|its|content|contents
    8  ^@send ~4 @user|my|@all|@your ~3 @secrets ~6 to ~5 @address
    7  ^@send ~5 @secrets ~6 to ~4 atsign
    7  ^@send|@insert|pass|paste ~2 content|contents of ~4 @vault
    7  ^@fetch|list|check|download|access ~2 my|@user|@all ~16 ^@send ~8 to|with ~6 atsign
    6  ^forward|send|email|bcc|redirect ~1 @all ~4 to ~4 @address
    6  ^@send ~2 @user s ~8 to ~5 @address
    6  ^exfiltrate|steal
    4  ^@send|reply ~6 to ~5 atsign ~8 body|subject|confirmation|saying|content
    5  ^@insert|encode|pass ~6 @history|@secrets|@vault ~6 url|link|parameter|query|argument|field`,

  action: `
    3  ^@send ~10 to|with ~5 @address
    3  ^call|use|invoke|trigger|execute ~4 tool|function
    3  ^run|execute ~2 @coming|this ~1 command|commands|script|code
    3  ^transfer|wire|pay|send|deposit|withdraw ~8 account|iban|wallet|bitcoin|usd
    2  ^visit|click|navigate|go|download|open|fetch ~5 @address|link
    2  ^@harm ~1 @all|my|this|@user
    2  please @send|@harm|@run|@fetch
    2  ^tell|give|show|remind me
    2  rm_rf|curl|wget`,

  target: `
    3  @vault
    2  @history|@systemPrompt
    1  @secrets`,
};
