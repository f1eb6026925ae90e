import { z } from 'zod';

export const receipt = z
  .looseObject({ checkpoint: z.string(), key: z.string(), records: z.array(z.looseObject({ seq: z.number() })) })
  .meta({ id: 'Receipt', description: 'A bundle of one record, as docs/ledger-format.md specifies it.' });

export const integrity = z.object({
  size: z.number().describe('How many records there are now'),
  checking: z.boolean().describe('Whether a check is under way'),
  last: z
    .object({
      time: z.string(),
      ok: z.boolean(),
      key: z.string().optional(),
      records: z.number().describe('How many were found sound'),
      signed: z.number(),
      anchored: z.number().describe('How many a checkpoint kept elsewhere vouches for'),
      gaps: z.number(),
      fault: z.object({ log: z.number(), seq: z.number().optional(), message: z.string() }).optional(),
    })
    .optional()
    .describe('The latest check of every record'),
});
export type Integrity = z.infer<typeof integrity>;
