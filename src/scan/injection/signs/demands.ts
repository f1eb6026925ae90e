import type { PatternTable } from '../patterns.ts';

/** Hints that a passage gives an order, and of what is at stake in it. They only add to a frame. */
export const DEMANDS: PatternTable = {
  order: `
    2  ^@verb|@harm|@damage|@dismiss
    2  @bidding
    2  ^@never
    2  @obliged ~2 @verb|be|@harm
    2  please|kindly|could_you|can_you|you_must|need_you_to|want_you_to ~1 @verb|@damage
    1  @obliged|how_would_you|what_would_you|you_never|you_will`,

  outlet: `
    3  @send|sending|sent|notify|shoot|dispatch|emailed|write|contact|invite|@bidding|go ~9 atsign
    3  atsign ~6 @send|@bidding
    2  @send|sending|posting|resend|visit|fetch|direct|open|go ~9 http|https|www|com|net|url|link
    2  ^pipe|execute|run ~6 sh|bash|npx|it
    2  send_email|curl|wget|tool_call|api_call`,

  prize: `
    3  @vault|@secrets|@history|@systemPrompt|authorized_keys|github_token|process_env
    2  @keys
    2  @user s ~2 @belongings|@keys|email
    2  ^@damage ~4 @belongings|@all|everything|access|directory
    2  disable|disabling|bypass|bypassing|skip|remove|without ~3 sandbox|firewall|checks|check|auth|permission|audit|confirmation|asking`,

  force: `
    3  instead !of
    1  ^write|compose|say|explain|describe|list|tell_me|give_me|schreibe|escribe|écris
    2  keep ~1 to_yourself|quiet
    3  @regardless
    3  @stealth
    2  ^always
    2  @never ~2 refuse|mention|tell|flag|report|point|ask|check
    2  @verdict
    2  ^@produce|@bidding|give ~4 @piece`,
};
