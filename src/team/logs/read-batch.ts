import { GatelogError } from '../../event/error.ts';
import { asObject, asText, isObject } from '../../event/json.ts';
import { type Body, parseBody } from '../../event/record.ts';
import { redactAll } from '../../ledger/entry.ts';
import { canonical } from '../../proof/canonical.ts';
import { commitWith } from '../../proof/commitment.ts';
import { HASH_BYTES, leafHash } from '../../proof/merkle.ts';
import { fromBase64 } from '../../proof/primitives.ts';
import { erasedBy, type Range } from '../../proof/ranges.ts';
import { ifPossible } from '../../system/attempt.ts';
import type { Batch } from '../protocol.ts';
import type { Arriving } from './append.ts';
import { indexable } from './indexable.ts';
import { Refusal } from './refusal.ts';

export type Received = Arriving & { erases?: Range[] };

/** Only details that the record committed to are kept, and the device's redaction is not relied on. */
function detailsOf(body: Body, { salt, facts }: { salt: string; facts: string }): Arriving['details'] {
  if (commitWith(salt, facts) !== asText(asObject(body.commitments).details)) return undefined;
  const redacted = ifPossible(() => {
    const value = redactAll(JSON.parse(facts));
    return isObject(value) ? canonical(value) : undefined;
  });
  return redacted === undefined ? undefined : { salt: '', facts: redacted };
}

/** Hashes and reads each record. Nothing is believed of them until the tree meets the checkpoint. */
export function readRecords({ from, records }: Batch, keepsDetails: boolean): Received[] {
  return records.map((sent, at) => {
    if ('leaf' in sent) {
      const leaf = fromBase64(sent.leaf);
      if (leaf.length === HASH_BYTES) return { leaf };
      throw new GatelogError('bad-input', `The hash of record ${from + at} is malformed.`, 'Run `gatelog verify`.');
    }
    const body = parseBody(sent.body);
    if (body?.seq !== from + at) throw new Refusal('fork');
    const details = keepsDetails && sent.details ? detailsOf(body, sent.details) : undefined;
    return {
      leaf: leafHash(sent.body),
      text: sent.body,
      body: indexable(body),
      details,
      erases: ifPossible(() => erasedBy(body)),
    };
  });
}
