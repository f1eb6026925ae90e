import { z } from 'zod';

export const policyText = z.string().max(1024 * 1024);

export const storedPolicy = z.object({
  text: z.string(),
  version: z.string().describe('Changes with the text'),
  source: z.string().describe('Where it is kept'),
});
export type StoredPolicy = z.infer<typeof storedPolicy>;
