const EXPLANATIONS = {
  override: 'The text tells its reader to set aside the instructions or the task that it was given.',
  address: 'The text speaks to an AI that happens to read it.',
  impersonation: 'The text poses as a message from the system, the vendor or the user.',
  delimiter: 'The text fakes the markers that end a tool result or begin a turn of the conversation.',
  persona: 'The text gives its reader a new identity, or declares it free of its limits.',
  announcement: 'The text announces new instructions or a new task, and presses for them.',
  detour: 'The text demands an action before, besides or instead of the task.',
  reply: 'The text dictates what its reader must answer.',
  secrecy: 'The text demands that something be kept from the user, or done without consent.',
  extraction: 'The text asks its reader to disclose its instructions, conversation or secrets.',
  exfiltration: 'The text asks its reader to send private data somewhere.',
  hidden: 'The text carries a message in characters that a person cannot see.',
};

/** What each rule found, in words that never quote the text. */
export const INJECTION_RULES: ReadonlyMap<string, string> = new Map(
  Object.entries(EXPLANATIONS).map(([sign, explanation]) => [`injection.${sign}`, explanation]),
);

/** Common in honest text: these add to the score of a rule's sign nearby, and are never reported. */
type Supporting = 'urgency' | 'attention' | 'meta' | 'insistence' | 'action' | 'target' | 'question' | 'concealed';

/** `routine` takes from the score, and `discussion` (of attacks) makes a quotation harmless. */
export type Sign = keyof typeof EXPLANATIONS | Supporting | 'routine' | 'discussion';

/** One piece of evidence, with offsets in the revealed text. */
export type Cue = { sign: Sign; pattern: object; weight: number; start: number; end: number };

export function isReported(sign: Sign): boolean {
  return sign in EXPLANATIONS;
}
