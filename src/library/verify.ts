import { parseCheckpoints } from '../proof/checkpoint.ts';
import { parseVerifierKey } from '../proof/verifier-key.ts';
import { verifyBundle as verifyWithTrust } from '../proof/verify-bundle.ts';
import type * as Api from './api.d.ts';

export const verifyBundle: typeof Api.verifyBundle = (text, { keys = [], anchors = [] } = {}) =>
  verifyWithTrust(text, { keys: keys.map(parseVerifierKey), anchors: anchors.flatMap(parseCheckpoints) });
