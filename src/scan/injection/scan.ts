import { loadGrammar } from './grammar.ts';
import { matchPatterns } from './match.ts';
import { reveal } from './reveal/reveal.ts';
import type { Cue } from './rules.ts';
import { convincingCues, REACH } from './score.ts';
import { matchShapes } from './signs/shapes.ts';
import { tokenise } from './tokens.ts';

export { INJECTION_RULES } from './rules.ts';

/** A stretch of text that tries to instruct the agent. Offsets are UTF-16 indexes into the scanned text. */
export type InjectionFinding = { rule: string; start: number; end: number };

export const MAX_FINDINGS = 32;

/** Long text is read in parts, to bound memory. Each is read with a margin, so that no passage is cut. */
const PART = 32_768;
const MARGIN = 3 * REACH;

/** Finds planted instructions in text, in the order in which they stand. Clean text gives an empty list. */
export function scanInjection(text: string): InjectionFinding[] {
  const view = reveal(text);
  const cues: Cue[] = [];
  for (let from = 0; from < view.text.length && cues.length < MAX_FINDINGS; from += PART) {
    for (const cue of cuesOfPart(view.text, from)) {
      const overlapped = cues.find((other) => other.sign === cue.sign && other.end > cue.start);
      if (overlapped) overlapped.end = Math.max(overlapped.end, cue.end);
      else if (cues.length < MAX_FINDINGS) cues.push(cue);
    }
  }
  return cues.map(({ sign, start, end }) => {
    const from = Math.min(view.origin(start), text.length - 1);
    return { rule: `injection.${sign}`, start: from, end: Math.max(from + 1, view.origin(end)) };
  });
}

function cuesOfPart(text: string, from: number): Cue[] {
  const offset = Math.max(0, from - MARGIN);
  const part = text.slice(offset, from + PART + MARGIN);
  const grammar = loadGrammar();
  const found = matchPatterns(tokenise(part, grammar.lexicon), grammar).concat(matchShapes(part));
  return convincingCues(found, part)
    .map((cue) => ({ ...cue, start: cue.start + offset, end: cue.end + offset }))
    .filter(({ start }) => start >= from && start < from + PART);
}
