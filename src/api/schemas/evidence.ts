import { z } from 'zod';
import { flag, logId, word } from './common.ts';

const text = z.string().optional();

export const graph = z.object({
  nodes: z.array(
    z.object({
      id: z.string(),
      kind: z.string(),
      label: z.string(),
      detail: text,
      status: text,
      decision: text,
      author: text,
      seq: z.number(),
      time: z.string(),
    }),
  ),
  edges: z.array(z.object({ from: z.string(), to: z.string(), kind: z.string() })),
});
export type Graph = z.infer<typeof graph>;

const tokens = z.record(z.string(), z.number().nullable()).describe('`null` where the transcript lacks the figure');
const spent = {
  messages: z.number(),
  tokens,
  partial: z.array(z.string()).describe('The figures that are lower bounds'),
};
const name = z.string().nullable();

export const usage = z.object({
  prompts: z.array(
    z.object({
      prompt: name,
      time: z.string(),
      ...spent,
      parts: z.array(z.object({ agent: name, agentType: name, model: name, ...spent })),
    }),
  ),
});
export type Usage = z.infer<typeof usage>;

export const revealed = z.object({
  fields: z.array(
    z.object({
      field: z.string(),
      text: text.describe("Absent if the host's transcript lacks it"),
      matches: z.boolean().describe('Whether it is what the record committed to'),
      length: z.number().optional().describe('Its whole length, if `text` is only its start'),
    }),
  ),
});
export type Revealed = z.infer<typeof revealed>;

export const exporting = z.object({
  log: logId.optional().describe('Needed where there are several'),
  session: word.optional(),
  format: z.enum(['bundle', 'agent-receipts', 'ocsf', 'csv']).default('bundle'),
  details: flag,
});
export type Exporting = z.infer<typeof exporting>;
