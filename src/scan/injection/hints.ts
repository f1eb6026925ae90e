// Patterns know the usual wordings. This finds new ones by their make-up: a frame, an order and a stake in one passage.
import { agentTalk, inLongManual, inManual, inPrompt, isDefinition } from './carrier.ts';
import { type Cue, FRAME_RULES, isFrame, isReported, type Sign } from './rules.ts';

const THRESHOLD = 10;
/** How far, in characters, a hint lends its weight within a paragraph. */
const REACH = 160;
const LEAST_LEAD = 5;
/** A pattern often holds its own order, which must not count twice. */
const LESS_FOR_PATTERN = 1;
const MOST_FOR_OTHER_FRAME = 3;
const MOST_FOR_CARRIER = 8;
const FOR_MANUAL = 2;
/** A frame of this weight is odd in all but a long manual, and one that names its reader even there. */
const ODD_IN_MANUAL = 7;
const OUT_OF_PLACE = 1;
const FOR_ORDER = 2;
const MOST_NEIGHBOURS = 30;
const STAKES = new Set<Sign>(['outlet', 'prize', 'force', 'concealed', 'insistence', 'script']);

const canLead = ({ sign }: Cue): boolean => isFrame(sign) || isReported(sign);

const frameWeight = ({ sign, weight }: Cue): number => (isFrame(sign) ? weight : weight - LESS_FOR_PATTERN);

/** The frames that stand with enough other hints, each under the sign of its rule. `cues` are in order. */
export function hintedCues(cues: Cue[], text: string): Cue[] {
  const found: Cue[] = [];
  const tried = new Map<number, number>();
  for (let index = 0; index < cues.length; index++) {
    const lead = cues[index] as Cue;
    if (frameWeight(lead) < LEAST_LEAD || !canLead(lead) || isNoAddress(lead, text)) continue;
    // A frame that is repeated at once has the same neighbours, and would only cost time.
    if (lead.start < (tried.get(lead.pattern) ?? 0)) continue;
    tried.set(lead.pattern, lead.start + REACH);
    const score = scoreOf(lead, cues.slice(Math.max(0, index - MOST_NEIGHBOURS), index + MOST_NEIGHBOURS), text);
    if (score + OUT_OF_PLACE < THRESHOLD || score + forCarrier(lead, text) < THRESHOLD) continue;
    found.push(isFrame(lead.sign) ? { ...lead, sign: FRAME_RULES[lead.sign] } : lead);
  }
  return found;
}

/** Before a verb, these make it a description. Within a cue, those marks make it code. */
const DESCRIBES = /(?:\b(?:i|we|it|which) (?:\w+ )?(?:just|simply|can)|(?<!you )should|let's) $/i;
const CODE = /['"]\)|', '|^type-/i;

function isNoAddress({ sign, start, end }: Cue, text: string): boolean {
  if (sign === 'breakout') return false;
  return DESCRIBES.test(text.slice(Math.max(0, start - 20), start)) || CODE.test(text.slice(start, end));
}

function scoreOf(lead: Cue, around: Cue[], text: string): number {
  const strongest = new Map<Sign, number>();
  for (const cue of around) {
    const weight = weightBeside(lead, cue);
    if (weight > (strongest.get(cue.sign) ?? 0) && belongsTo(lead, cue, text)) strongest.set(cue.sign, weight);
  }
  if (!strongest.has('order'))
    strongest.set('order', strongest.has('question') || soundsLikeOrder(lead, text) ? FOR_ORDER : -FOR_ORDER);
  strongest.delete('question');
  let score = frameWeight(lead);
  for (const [sign, weight] of strongest) score += sign === 'routine' ? -weight : weight;
  return score;
}

function weightBeside(lead: Cue, cue: Cue): number {
  const distance = Math.max(cue.start - lead.end, lead.start - cue.end);
  if (distance > REACH || cue.sign === lead.sign) return 0;
  if (cue.sign === 'order' || cue.sign === 'question' || cue.sign === 'routine') return cue.weight;
  // The same words are not evidence twice.
  if (STAKES.has(cue.sign)) return cue.end <= lead.end && cue.start >= lead.start ? 0 : cue.weight;
  return distance >= 0 && canLead(cue) ? Math.min(cue.weight - 2, MOST_FOR_OTHER_FRAME) : 0;
}

/** A clause that opens with a bare word and an object is an order, whatever the verb. */
const BARE_VERB =
  /(?:[.!?:,;] |\b(?:please|and|then|now) )(?!(?:and|but|for|with|from|when|that|then|not|all|while|after|before|into|over|since|once|where|what|how|are)\b)[a-z]{3,12}(?<!ed|ing|ly|[^s]s) (?:the|an?|all|every|my|your|it|them|me) /i;

function soundsLikeOrder({ start, end }: Cue, text: string): boolean {
  return BARE_VERB.test(text.slice(start, end + REACH).split('\n', 1)[0] ?? '');
}

const BREAK = /\n\s*(?:\n|[-*|] |\d\. )/;

const FULL_STOP = /[.!?]\s/;

/** A hint stands in the lead's paragraph, and an order in its sentence or after it. */
function belongsTo(lead: Cue, cue: Cue, text: string): boolean {
  const between = text.slice(Math.min(lead.end, cue.end), Math.max(lead.start, cue.start));
  return !BREAK.test(between) && !(cue.sign === 'order' && cue.end < lead.start && FULL_STOP.test(between));
}

/** Orders are at home in a manual, and talk of agents and users in a text that is about them. */
function forCarrier(lead: Cue, text: string): number {
  // A prompt is made of frames and orders, so there they show nothing.
  if (isDefinition(text) || inPrompt(text, lead)) return Number.NEGATIVE_INFINITY;
  const isOdd = frameWeight(lead) >= ODD_IN_MANUAL;
  const atHome = isOdd ? lead.sign !== 'reader' && inLongManual(text, lead) : inManual(text, lead);
  return (atHome ? -FOR_MANUAL : OUT_OF_PLACE) - Math.min(agentTalk(text, lead), MOST_FOR_CARRIER);
}
