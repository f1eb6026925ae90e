import { z } from 'zod';
import { isPrivateEnough } from './address.ts';

/** What an owner sets for a workspace, beside its policy. */
export const settings = z.strictObject({
  details: z.boolean().describe('Whether devices send readable details'),
  heldText: z.boolean().describe('Whether a held call sends its redacted text for the reviewer'),
  holdsInOutage: z.enum(['closed', 'open']).describe('Whether a held call is refused or runs while the server is away'),
  selfApproval: z.boolean().describe('Whether a member may approve a crossing of their own'),
  recordsPerDay: z.number().int().min(1).describe('For each key'),
  requestsPerMinute: z.number().int().min(1).describe('For each key, on each replica'),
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
  webhook: null,
};
