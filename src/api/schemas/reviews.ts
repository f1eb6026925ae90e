import { z } from 'zod';
import { record } from './records.ts';

export const review = z
  .object({
    id: z.string(),
    log: z.number(),
    session: z.string(),
    response: z.enum(['flag', 'hold']),
    status: z.enum(['open', 'approved', 'rejected', 'used']),
    guard: z.string().optional(),
    opened: z.string(),
    decided: z.string().optional(),
    decider: z.string().optional(),
    note: z.string().optional(),
    record,
    objections: z
      .object({ approved: z.string().optional(), rejected: z.string().optional() })
      .optional()
      .describe('Why the caller may not give that answer. A list of reviews leaves it out'),
  })
  .meta({ id: 'Review' });
export type Review = z.infer<typeof review>;

export const reviewPage = z.object({
  reviews: z.array(review),
  next: z.number().optional().describe('The `offset` of the next page'),
  open: z.object({ hold: z.number(), flag: z.number() }).describe('How many wait in all'),
});
export type ReviewPage = z.infer<typeof reviewPage>;

export const reviewAnswer = z.object({
  status: z.enum(['approved', 'rejected']),
  note: z.string().max(2000).optional().describe('What the agent is told of a rejection'),
});
