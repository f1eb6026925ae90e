import { asObject } from '../../../src/event/json.ts';
import { canonical } from '../../../src/proof/canonical.ts';
import { type BundleVerification, verifyBundle } from '../../../src/proof/verify-bundle.ts';
import type { ApiRecord } from '../api/types.ts';

/** Verifies a receipt, and that the record on the screen is the one that it proves. */
export function checkReceipt(
  receipt: string,
  { log: _, details, ...shown }: ApiRecord,
  withDetails = true,
): BundleVerification {
  const proved: string[] = [];
  const result = verifyBundle(receipt, {}, (body, record) =>
    proved.push(canonical(body) + ((withDetails && record.details) || '')),
  );
  const expected = canonical(asObject(shown)) + (withDetails && details ? canonical(asObject(details)) : '');
  if (!result.ok || proved.join('\n') === expected) return result;
  return { ok: false, fault: { message: 'The receipt is sound, but proves something else than is shown here.' } };
}
