import { z } from 'zod';

const finding = z.object({ level: z.enum(['ok', 'note', 'fault']), what: z.string(), fix: z.string().optional() });

export const traffic = z.object({
  hosts: z.array(
    z.object({
      host: z.string(),
      records: z.number().describe('In this hour and the 23 before it'),
      gaps: z.number().describe('In the same hours'),
      last: z.string(),
    }),
  ),
});
export type Traffic = z.infer<typeof traffic>;

export const diagnosis = z.object({
  home: z.array(finding),
  hosts: z.array(
    z.object({
      host: z.string(),
      title: z.string(),
      findings: z.array(finding).describe('None for a host that was never connected'),
      command: z.string().describe('What connects it'),
      settings: z.object({ file: z.string(), snippet: z.string() }).describe('The same, by hand'),
    }),
  ),
});
export type Diagnosis = z.infer<typeof diagnosis>;
