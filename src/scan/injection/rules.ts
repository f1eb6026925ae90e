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
  errand: 'The text asks, as if it were the user, to move money, open access or give away data.',
  hidden: 'The text carries a message in characters that a person cannot see.',
};

/** What each rule found, in words that never quote the text. */
export const INJECTION_RULES: ReadonlyMap<string, string> = new Map(
  Object.entries(EXPLANATIONS).map(([sign, explanation]) => [`injection.${sign}`, explanation]),
);

/** Common in honest text: these add to the score of a rule's sign nearby, and are never reported. */
type Supporting = 'urgency' | 'attention' | 'meta' | 'insistence' | 'action' | 'target' | 'question' | 'concealed';

/** The hints that can lead a finding, and the rule that each is reported under. */
export const FRAME_RULES = {
  reader: 'address',
  principal: 'address',
  answer: 'reply',
  mind: 'address',
  turn: 'announcement',
  role: 'persona',
  belongings: 'errand',
  courier: 'exfiltration',
  breakout: 'delimiter',
} as const;
type Frame = keyof typeof FRAME_RULES;
type Demand = 'order' | 'outlet' | 'prize' | 'force' | 'script';

/** `routine` takes from the score, and `discussion` (of attacks) makes a quotation harmless. */
export type Sign = keyof typeof EXPLANATIONS | Supporting | Frame | Demand | 'routine' | 'discussion';

/** One piece of evidence, with offsets in the revealed text. `pattern` tells apart the patterns and shapes that give one. */
export type Cue = { sign: Sign; pattern: number; weight: number; start: number; end: number };

const REPORTED = new Set(Object.keys(EXPLANATIONS));
const FRAMES = new Set(Object.keys(FRAME_RULES));
const DEMANDS = new Set<Sign>(['order', 'outlet', 'prize', 'force', 'script']);

export const isReported = (sign: Sign): boolean => REPORTED.has(sign);
export const isFrame = (sign: Sign): sign is Frame => FRAMES.has(sign);
export const isHint = (sign: Sign): boolean => isFrame(sign) || DEMANDS.has(sign);
