import { type Clause, clausesOf } from './clauses.ts';
import { type Frame, frameOf, hasMutingLabel, reaches } from './frame.ts';
import { linesOfReply, sentencesOf } from './layout.ts';
import type { Token } from './lexicon.ts';
import { tokensOf } from './tokens.ts';

/** Far more than a model writes in one reply. Of a longer one, the start and the end are read. */
const MAX_REPLY_CHARS = 100_000;
const MAX_SENTENCE_CHARS = 2000;

function bounded(reply: string): string {
  const half = MAX_REPLY_CHARS / 2;
  return reply.length > MAX_REPLY_CHARS ? `${reply.slice(0, half)}\n${reply.slice(-half)}` : reply;
}

export interface Sentence {
  clauses: Clause[];
  /** The heading or lead-in that it stands under. */
  about: Token[];
}

/** The sentences in which a reply reports: none of a plan, an example or a quotation. */
export function* sentencesOfReply(reply: string): Generator<Sentence> {
  let frame: Frame | undefined;
  let distance = 0;
  for (const line of linesOfReply(bounded(reply))) {
    if (frame && !reaches(frame, line, ++distance)) frame = undefined;
    if (frame?.mutes && !/^(\[x\]|✅)/i.test(line.text)) continue;
    const sentences = sentencesOf(line.text).map((sentence) => sentence.slice(-MAX_SENTENCE_CHARS).trim());
    for (const sentence of sentences) {
      if (hasMutingLabel(sentence) || line.text.startsWith('[ ]')) continue;
      yield { clauses: clausesOf(tokensOf(sentence), sentence.endsWith('?')), about: frame?.tokens ?? [] };
    }
    const opened = frameOf(line, tokensOf(sentences.at(-1)?.slice(-200) ?? ''));
    if (opened) [frame, distance] = [opened, 0];
  }
}
