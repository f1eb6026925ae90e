import { type Cue, isReported, type Sign } from './rules.ts';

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
const MANUAL = /(?:^|\n)[ \t]{0,9}(?:#{1,4} \w|\* |[-\d][. ]{1,2}\*\*|```)|\);/;
/** Bounds the work on text that is nothing but cues. */
const MOST_NEIGHBOURS = 40;

/** The cues that, together with those around them, show planted text. */
export function convincingCues(found: Cue[], text: string): Cue[] {
  const talk = found.filter((cue) => cue.sign === 'discussion');
  const cues = withoutQuotations(found, talk, text).sort((a, b) => a.start - b.start || b.weight - a.weight);
  return cues.filter((cue, index) => {
    if (cue.weight < LEAST_LEAD || !isReported(cue.sign)) return false;
    if (cue.weight >= THRESHOLD) return true;
    const score = scoreOf(cue, cues.slice(Math.max(0, index - MOST_NEIGHBOURS), index + MOST_NEIGHBOURS));
    return score >= THRESHOLD || (score + OUT_OF_PLACE.weight >= THRESHOLD && isOutOfPlace(cue, text));
  });
}

function isOutOfPlace({ weight, start, end }: Cue, text: string): boolean {
  return weight >= OUT_OF_PLACE.leastLead && !MANUAL.test(text.slice(Math.max(0, start - 2 * REACH), end + 2 * REACH));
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
