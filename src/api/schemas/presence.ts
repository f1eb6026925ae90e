import { z } from 'zod';
import { PRESENCE_HEADER } from './headers.ts';

export const unlocked = z.object({
  token: z.string().describe(`Send it as the header ${PRESENCE_HEADER}`),
  seconds: z.number().describe('How long it lasts'),
});
export type Unlocked = z.infer<typeof unlocked>;

export const proofs = z.object({
  passphrase: z.boolean().describe('Whether one is set'),
  passkeys: z.array(z.object({ id: z.string(), added: z.string() })),
});
export type Proofs = z.infer<typeof proofs>;

export const withPassphrase = z.object({ passphrase: z.string().max(1000) });
