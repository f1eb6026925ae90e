import type { Claim } from './claim.ts';
import { Reading } from './reading.ts';
import { sentencesOfReply } from './sentences.ts';

/** What a final message claims: at most one claim of each kind. */
export function findClaims(reply: string): Claim[] {
  const reading = new Reading();
  for (const sentence of sentencesOfReply(reply)) reading.read(sentence);
  return reading.standing();
}
