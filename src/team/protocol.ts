// What a device and the server say to each other. Each side takes the other's word as untrusted.
import { z } from 'zod';
import { utf8 } from '../proof/bytes.ts';
import { sha256Base64Url } from '../proof/primitives.ts';

export const BATCH_RECORDS = 1000;
/** Far above any record that Gatelog seals of an ordinary event. A larger one is sent as its hash. */
export const MAX_RECORD_CHARACTERS = 256 * 1024;
const MAX_ROTATIONS = 1000;

const count = z.number().int().min(0);
const line = z.string().max(1000);
const hash = z.base64().length(44);
const bulk = z.string().max(MAX_RECORD_CHARACTERS);

export const identity = z.object({
  id: z.string(),
  name: z.string(),
  workspace: z.string(),
  verifier: z.string().describe("The workspace's key, which signs its policy and cosigns checkpoints"),
  records: count.describe('How many are witnessed for this key'),
});

export const checkIn = z.object({
  version: count.optional().describe('Of the policy that the device enforces'),
  issued: count.optional(),
  unsignable: z.boolean().optional().describe('Its ledger no longer matches its own checkpoint'),
});

export const checkInReply = z.object({
  policy: z.object({ statement: z.string(), signature: z.string() }).optional().describe('Given if it is newer'),
  renewal: z.boolean().describe('Whether an owner has let the device go on in a new log'),
});

const sentRecord = z.union([
  z.object({
    body: bulk,
    details: z.object({ salt: line, facts: bulk }).optional().describe('With the salt of this one commitment'),
  }),
  z.object({ leaf: hash }).describe('A record that was pruned'),
]);
export type SentRecord = z.infer<typeof sentRecord>;

export const batch = z.object({
  checkpoint: line,
  key: line.describe("One of the log's verifier keys"),
  rotations: z.array(z.object({ seq: count, from: line, to: line, signature: line })).max(MAX_ROTATIONS),
  claim: line.describe("The log's present key's signature of the device key's hash"),
  from: count.describe('How many records the device takes the server to have'),
  records: z.array(sentRecord).max(BATCH_RECORDS),
  proof: z.array(hash).max(64).describe('That the checkpoint extends the tree which ends with these records'),
});
export type Batch = z.infer<typeof batch>;

export const batchReply = z.object({
  size: count.describe('How many records the server has: where the next batch starts'),
  cosigned: z.string().optional().describe('The checkpoint, once the server has all that it signs'),
});
export type BatchReply = z.infer<typeof batchReply>;

export const holdQuestion = z.object({
  request: line.describe('A keyed hash of what makes the call identical'),
  attempt: line.describe('A question that is repeated under the same attempt gets the same approval'),
  host: line,
  actor: line,
  session: line,
  tool: line,
  rules: z.array(line).max(1000),
  shown: z
    .record(z.string(), z.union([bulk, count, z.array(line).max(100)]))
    .optional()
    .describe('For the reviewer'),
});
export type HoldQuestion = z.infer<typeof holdQuestion>;

export const holdReply = z.object({
  id: line,
  status: z.enum(['open', 'approved', 'rejected', 'used']).describe('`used`: this attempt has spent the approval'),
  isNew: z.boolean().optional(),
  note: z.string().nullable(),
  decider: line.nullable(),
});
export type HoldReply = z.infer<typeof holdReply>;

/** What a log signs to show that whoever holds this device key keeps it. Anyone who can read a log has its checkpoints. */
export const claimMessage = (keyHash: string): Uint8Array => utf8(`gatelog device claim 1\n${keyHash}\n`);

export const hashOfKey = (secret: string): string => sha256Base64Url(secret);
