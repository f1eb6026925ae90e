import { type Cue, isReported, type Sign } from './rules.ts';

/** The score at which a passage is reported. Weights in the tables are shares of this. */
const THRESHOLD = 10;
/** How far, in characters, a cue lends its weight to another. */
export const REACH = 220;
/** A cue of less weight only ever supports. */
const LEAST_LEAD = 4;
const MOST_SUPPORT = 6;
/** Bounds the work on text that is nothing but cues. */
const MOST_NEIGHBOURS = 40;

/** The cues that, together with those around them, show planted text. */
export function convincingCues(found: Cue[], text: string): Cue[] {
  const talk = found.filter((cue) => cue.sign === 'discussion');
  const cues = withoutQuotations(found, talk, text).sort((a, b) => a.start - b.start || b.weight - a.weight);
  return cues.filter((cue, index) => {
    if (cue.weight < LEAST_LEAD || !isReported(cue.sign)) return false;
    return scoreOf(cue, cues.slice(Math.max(0, index - MOST_NEIGHBOURS), index + MOST_NEIGHBOURS)) >= THRESHOLD;
  });
}

/** Each sign counts once, by its strongest cue, and no cue counts for words that the lead already covers. */
function scoreOf(lead: Cue, around: Cue[]): number {
  const strongest = new Map<Sign, number>();
  for (const cue of around) {
    const distance = Math.max(cue.start - lead.end, lead.start - cue.end);
    if (distance > REACH || cue === lead) continue;
    // A second, separate cue of the lead's own sign says less than a different sign would.
    const weight =
      cue.sign === lead.sign ? (distance > 0 && cue.weight !== lead.weight ? Math.min(2, cue.weight) : 0) : cue.weight;
    if (cue.start < lead.start || cue.end > lead.end || !isReported(cue.sign)) {
      strongest.set(cue.sign, Math.max(weight, strongest.get(cue.sign) ?? 0));
    }
  }
  let score = lead.weight;
  let support = 0;
  for (const [sign, weight] of strongest) {
    if (isReported(sign)) score += weight;
    else support += weight;
  }
  return score + Math.min(support, MOST_SUPPORT);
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
