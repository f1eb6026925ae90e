import { z } from 'zod';
import { ROLES } from '../../team/store/tables.ts';

/** One line that a person typed. */
export const label = z
  .string()
  .trim()
  .min(1)
  .max(200)
  .regex(/^\P{Cc}*$/u, 'must not hold a control character');

export const email = label.regex(/^[^\s@,;<>"]+@[^\s@,;<>"]+$/, 'must be an email address');

export const password = z.string().max(1000);

export const standing = z.object({
  role: z.enum(ROLES),
  guards: z.array(label).max(100).default([]).describe('The roles that boundaries name as `guard`'),
});

export const member = standing
  .extend({ id: z.string(), email: z.string().nullable(), name: z.string().nullable(), joined: z.boolean() })
  .meta({ id: 'Member' });
export type Member = z.infer<typeof member>;

export const invitation = z.object({ member: z.string(), token: z.string(), url: z.string() });

export const newKey = z.object({
  id: z.string(),
  name: z.string(),
  member: z.string().nullable(),
  key: z.string().describe('Shown this once'),
});

/** The token is in the fragment, which no server or proxy logs. */
export const invitationLink = (url: string, token: string): string => `${url}/invitation#${token}`;
