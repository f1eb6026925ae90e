import { z } from 'zod';
import { isPrivateEnough } from './address.ts';

/** Lets in whoever the identity provider gives this claim. `domain` is that of a verified email address. */
const joinRule = z.strictObject({
  claim: z.string().trim().min(1).max(200),
  value: z.string().trim().min(1).max(200),
  role: z.enum(['reviewer', 'viewer']),
});
export type JoinRule = z.infer<typeof joinRule>;

/** What an owner sets for a workspace, beside its policy. */
export const settings = z.strictObject({
  details: z.boolean().describe('Whether devices send readable details'),
  heldText: z.boolean().describe('Whether a held call sends its redacted text for the reviewer'),
  holdsInOutage: z.enum(['closed', 'open']).describe('Whether a held call is refused or runs while the server is away'),
  selfApproval: z.boolean().describe('Whether a member may approve a crossing of their own'),
  recordsPerDay: z.number().int().min(1).describe('For each key'),
  requestsPerMinute: z.number().int().min(1).describe('For each key, on each replica'),
  joinRules: z.array(joinRule).max(100).describe('Who joins without an invitation. The first that fits counts'),
  retentionDays: z.number().int().min(1).max(36_500).nullable().describe('Older records keep only their hashes'),
  webhook: z.url().max(2000).refine(isPrivateEnough, 'must be https, or http on loopback').nullable(),
});
export type Settings = z.infer<typeof settings>;

export const DEFAULT_SETTINGS: Settings = {
  details: false,
  heldText: true,
  holdsInOutage: 'closed',
  selfApproval: false,
  recordsPerDay: 1_000_000,
  requestsPerMinute: 600,
  joinRules: [],
  retentionDays: null,
  webhook: null,
};
