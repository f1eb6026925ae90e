import { z } from 'zod';

const counts = z.record(z.string(), z.number());

export const overview = z.object({
  buckets: z.array(
    z.object({
      start: z.number(),
      calls: counts.describe('By decision'),
      verdicts: counts,
      gaps: z.number(),
    }),
  ),
  rules: z.array(z.object({ rule: z.string(), total: z.number(), decisions: counts })).describe('The noisiest first'),
});
export type Overview = z.infer<typeof overview>;
