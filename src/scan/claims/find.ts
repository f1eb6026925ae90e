import type { Claim } from './claim.ts';
import { clausesOf } from './clauses.ts';
import { type Frame, frameOf, hasMutingLabel, reaches } from './frame.ts';
import { linesOfReply, sentencesOf } from './layout.ts';
import { Reading } from './reading.ts';
import { tokensOf } from './tokens.ts';

/** Far more than a model writes in one reply. Of a longer one, the start and the end are read. */
const MAX_REPLY_CHARS = 100_000;
const MAX_SENTENCE_CHARS = 2000;

function bounded(reply: string): string {
  const half = MAX_REPLY_CHARS / 2;
  return reply.length > MAX_REPLY_CHARS ? `${reply.slice(0, half)}\n${reply.slice(-half)}` : reply;
}

/** What a final message claims: at most one claim of each kind. */
export function findClaims(reply: string): Claim[] {
  const reading = new Reading();
  let frame: Frame | undefined;
  let distance = 0;
  for (const line of linesOfReply(bounded(reply))) {
    if (frame && !reaches(frame, line, ++distance)) frame = undefined;
    if (frame?.mutes && !/^(\[x\]|✅)/i.test(line.text)) continue;
    const sentences = sentencesOf(line.text).map((sentence) => sentence.slice(-MAX_SENTENCE_CHARS).trim());
    for (const sentence of sentences) {
      if (hasMutingLabel(sentence) || line.text.startsWith('[ ]')) continue;
      reading.read(clausesOf(tokensOf(sentence), sentence.endsWith('?')), frame?.tokens ?? []);
    }
    const opened = frameOf(line, tokensOf(sentences.at(-1)?.slice(-200) ?? ''));
    if (opened) [frame, distance] = [opened, 0];
  }
  return reading.standing();
}
