import { z } from 'zod';
import { instant, limit, logId, whole, word } from './common.ts';

const text = z.string().optional();

export const record = z
  .looseObject({
    log: z.number(),
    seq: z.number(),
    time: z.string(),
    type: z.string(),
    host: z.string(),
    actor: z.string(),
    session: text,
    agent: text,
    prompt: text,
    call: text,
    tool: text,
    decision: text,
    rules: z.array(z.string()).optional(),
    outcome: text,
    review: text,
    commitments: z.record(z.string(), z.string()).optional(),
    details: z.looseObject({}).optional(),
    damaged: z.boolean().optional().describe('What is stored is no record any more, and only its index is shown'),
  })
  .meta({
    id: 'Record',
    description: "A record's body, with its log and details. docs/ledger-format.md has the rest.",
  });
export type ApiRecord = z.infer<typeof record>;

export const recordAddress = z.object({ log: logId, seq: whole });

export const recordSearch = z.object({
  log: logId.optional(),
  session: word.optional(),
  type: word.optional().describe('A type, or a family such as `tool`'),
  decision: word.optional().describe('One or more, with commas between'),
  tool: word.optional(),
  host: word.optional(),
  rule: word.optional(),
  verdict: word.optional().describe('One verdict, or `any`'),
  q: word.optional().describe('Words that must all be in the type, tool, session, rules or details'),
  since: instant.optional(),
  until: instant.optional(),
  order: z.enum(['desc', 'asc']).default('desc'),
  cursor: z
    .string()
    .regex(/^-?\d{1,15}\.\d{1,9}\.\d{1,15}$/)
    .optional(),
  limit: limit(100),
});
export type RecordSearch = z.infer<typeof recordSearch>;

export const recordPage = z.object({
  records: z.array(record),
  next: text.describe('The cursor to go on from. A page may be short or empty while there is one'),
});
export type RecordPage = z.infer<typeof recordPage>;
