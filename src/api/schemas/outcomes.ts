import { z } from 'zod';
import { word } from './common.ts';

const [text, texts] = [z.string().optional(), z.array(z.string()).optional()];
const followed = {
  id: z.string(),
  log: z.number(),
  session: text,
  project: text,
  opened: z.string(),
  updated: z.string(),
};

export const operation = z
  .object({
    ...followed,
    contract: z.string(),
    status: z.string().describe('`open`, `cancelled`, or the latest verdict'),
    parameters: z.record(z.string(), z.unknown()).optional(),
    missing: texts,
    finding: text,
    basis: text,
    receipt: z.number().optional().describe('The `seq` of the record that seals the verdict'),
    due: text,
    seen: text.describe('Only from a verification: what was read in place of the expected. Untrusted'),
  })
  .meta({ id: 'Operation' });
export type Operation = z.infer<typeof operation>;

export const contract = z.object({ name: z.string(), description: text, params: z.array(z.string()) });
export type Contract = z.infer<typeof contract>;

export const parameters = z.record(word, z.union([z.string(), z.number(), z.boolean()]).transform(String));

export const beginning = z.object({
  contract: word,
  parameters: parameters.default({}),
  folder: word.optional().describe("The project whose policy and files count. By default, the person's home"),
});
export type Beginning = z.infer<typeof beginning>;

export const plan = z
  .object({
    ...followed,
    status: z.enum(['proposed', 'active', 'ended']),
    title: text,
    decider: text,
    commands: texts,
    files: texts,
    web: texts,
    tools: texts,
  })
  .meta({ id: 'Plan' });
export type Plan = z.infer<typeof plan>;
