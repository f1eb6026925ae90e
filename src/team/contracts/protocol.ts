// What a device asks the server about outcomes.
import { z } from 'zod';
import type { Json } from '../../event/json.ts';
import { SIGHTS } from '../../event/sights.ts';
import { VERDICTS } from '../../outcomes/verdict.ts';
import type { Contract } from '../../policy/contract.ts';
import { canonical } from '../../proof/canonical.ts';
import { sha256Base64Url } from '../../proof/primitives.ts';

export const hashOfContract = (contract: Contract): string => sha256Base64Url(canonical(contract as Json));

export const verification = z.object({
  operation: z.string().regex(/^\w{1,64}$/),
  contract: z.string().max(64).describe("The name of a contract in the team's policy that has `server = true`"),
  hash: z.string().max(64).optional().describe('Of the contract as it was when the operation began'),
  parameters: z.record(z.string(), z.string()).default({}),
  late: z.boolean().default(false).describe("Whether the operation's deadline has passed"),
});
export type Verification = z.infer<typeof verification>;

export const verificationReply = z.object({ verdict: z.enum(VERDICTS), is: z.enum(SIGHTS), finding: z.string() });
export type VerificationReply = z.infer<typeof verificationReply>;

export const commitHash = z.string().regex(/^[\da-f]{7,64}$/i, "must be a commit's hash");

/** Only counts, since a key may not read other devices. */
export const commitReport = z.object({
  sessions: z.number().describe('That made the commit, or claimed it'),
  outcomes: z.number(),
  failing: z.number(),
  gaps: z.number(),
  findings: z.number().describe('Open findings of witnesses about its push or merge'),
  alarms: z.number().describe('Open alarms about the logs of those sessions'),
});
export type CommitReport = z.infer<typeof commitReport>;
