import { z } from 'zod';
import { logId, word } from './common.ts';

export const session = z
  .object({
    log: z.number(),
    session: z.string(),
    host: z.string(),
    actor: z.string(),
    model: z.string().optional(),
    folder: z.string().optional(),
    first: z.number(),
    last: z.number(),
    started: z.string(),
    updated: z.string(),
    ended: z.boolean(),
    records: z.number(),
    prompts: z.number(),
    calls: z.number(),
    stops: z.number(),
    gaps: z.number(),
    changes: z.number(),
    unknownChanges: z.number(),
    commits: z.number(),
    branch: z.string().optional(),
    outcome: z.string().optional(),
  })
  .meta({ id: 'Session' });
export type Session = z.infer<typeof session>;

export const sessionAddress = z.object({ log: logId, session: word });
export type SessionAddress = z.infer<typeof sessionAddress>;

export const sessionPage = z.object({
  sessions: z.array(session),
  next: z.number().optional().describe('The `until` of the next page'),
});
export type SessionPage = z.infer<typeof sessionPage>;
