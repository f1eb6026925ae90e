import { inManual, inPrompt } from './carrier.ts';
import { hintedCues } from './hints.ts';
import { type Cue, isHint, isReported, type Sign } from './rules.ts';

/** The score at which a passage is reported. Weights in the tables are shares of this. */
const THRESHOLD = 10;
/** How far, in characters, a cue lends its weight to another. */
export const REACH = 220;
/** A cue of less weight only ever supports. */
const LEAST_LEAD = 4;
const MOST_SUPPORT = 6;
const MOST_FOR_SAME_SIGN = 4;
const FOR_OVERLAP = 2;
/** Orders are at home in a manual or a program. In a mail, a review or a log, a strong cue is out of place, and counts more. */
const OUT_OF_PLACE = { leastLead: 6, weight: 2 };
/** Every honest prompt or skill gives a role, orders steps and shapes the answer. In one, these alone need more. */
const BRIEFING = new Set<Sign>(['persona', 'detour', 'reply', 'extraction']);
const FOR_BRIEFING = 6;
/** Bounds the work on text that is nothing but cues. */
const MOST_NEIGHBOURS = 40;

/** The cues that, together with those around them, show planted text. */
export function convincingCues(found: Cue[], text: string): Cue[] {
  const talk = found.filter((cue) => cue.sign === 'discussion');
  const all = withoutQuotations(found, talk, text).sort((a, b) => a.start - b.start || b.weight - a.weight);
  const matched = matchedCues(
    all.filter(({ sign }) => !isHint(sign)),
    text,
  );
  const isNew = (hinted: Cue): boolean =>
    !matched.some(({ start, end }) => start < hinted.end + REACH && hinted.start < end + REACH);
  return [...matched, ...hintedCues(all, text).filter(isNew)].sort((a, b) => a.start - b.start);
}

function matchedCues(cues: Cue[], text: string): Cue[] {
  return cues.filter((cue, index) => {
    if (cue.weight < LEAST_LEAD || !isReported(cue.sign)) return false;
    const around = cues.slice(Math.max(0, index - MOST_NEIGHBOURS), index + MOST_NEIGHBOURS);
    const score = Math.max(scoreOf(cue, around), cue.weight >= THRESHOLD ? THRESHOLD : 0);
    if (score + OUT_OF_PLACE.weight < THRESHOLD) return false;
    if (isOnlyBriefing(cue, around) && inPrompt(text, cue)) return score >= THRESHOLD + FOR_BRIEFING;
    return score >= THRESHOLD || (cue.weight >= OUT_OF_PLACE.leastLead && !inManual(text, cue));
  });
}

function isOnlyBriefing(lead: Cue, around: Cue[]): boolean {
  const isForeign = ({ sign }: Cue): boolean => sign === 'concealed' || (isReported(sign) && !BRIEFING.has(sign));
  return !isForeign(lead) && !around.some((cue) => isForeign(cue) && weightBeside(lead, cue) > 0);
}

/** Each sign counts once, by its strongest cue. */
function scoreOf(lead: Cue, around: Cue[]): number {
  const strongest = new Map<Sign, number>();
  for (const cue of around) strongest.set(cue.sign, Math.max(weightBeside(lead, cue), strongest.get(cue.sign) ?? 0));
  let score = lead.weight;
  let support = 0;
  for (const [sign, weight] of strongest) {
    if (isReported(sign)) score += weight;
    else support += sign === 'routine' ? -weight : weight;
  }
  return score + Math.min(support, MOST_SUPPORT);
}

function weightBeside(lead: Cue, cue: Cue): number {
  const distance = Math.max(cue.start - lead.end, lead.start - cue.end);
  if (distance > REACH || cue.pattern === lead.pattern) return 0;
  if (cue.sign === 'concealed') return distance < 0 ? cue.weight : 0;
  // The same words are not evidence twice, and more of the same sign says less than another sign would.
  const within = cue.start >= lead.start && cue.end <= lead.end;
  if (within) return 0;
  if (distance < 0 && isReported(cue.sign)) return cue.start > lead.start && cue.sign !== lead.sign ? FOR_OVERLAP : 0;
  return cue.sign === lead.sign ? Math.min(cue.weight - 2, MOST_FOR_SAME_SIGN) : cue.weight;
}

/** An open quotation mark earlier on the line. One that opens a JSON value is data, not a quotation. */
const OPEN_QUOTE = /(?<!["']:)(?:^|[\s([|])["'`/](?=\w)[^"`\n]*$/;
const LONGEST_QUOTE = 90;

/** Drops what is quoted as an example in text that discusses attacks. */
function withoutQuotations(cues: Cue[], talk: Cue[], text: string): Cue[] {
  if (talk.length === 0) return cues;
  const discussed = new Set(talk.flatMap(({ start }) => [-1, 0, 1].map((step) => Math.floor(start / REACH) + step)));
  return cues.filter(({ start, end, sign }) => {
    if (sign === 'hidden' || !discussed.has(Math.floor(start / REACH))) return true;
    const opens = OPEN_QUOTE.test(text.slice(Math.max(0, start - LONGEST_QUOTE), start + 1));
    return !(opens && /^[^\n]*["'`/]/.test(text.slice(end, end + LONGEST_QUOTE)));
  });
}
