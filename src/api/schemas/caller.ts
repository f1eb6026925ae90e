import { z } from 'zod';

/**
 * - `read`: see records, reviews and policy, and try drafts.
 * - `operate`: begin and verify operations.
 * - `decide`: answer reviews, confirm plans and clear alarms.
 * - `reveal`: see the text behind a commitment.
 * - `policy`: save the policy.
 * - `manage`: change who gets in.
 * - `device`: send records to a team server, and ask it. A device's key has this alone.
 */
export const PERMISSIONS = ['read', 'operate', 'decide', 'reveal', 'policy', 'manage', 'device'] as const;
export type Permission = (typeof PERMISSIONS)[number];

/** These also need `Access.person`. */
export const PERSONAL = ['decide', 'reveal', 'policy', 'manage'] as const satisfies Permission[];

export const isPersonal = (permission: Permission): boolean => PERSONAL.some((each) => each === permission);

export const caller = z.object({
  /** The stable id that records carry. */
  actor: z.string(),
  /** What the console is of, such as a workspace's name. */
  place: z.string(),
  permissions: z.array(z.enum(PERMISSIONS)),
  /** What this server has beside the common routes, such as `passkeys`. The web app shows pages by them. */
  features: z.array(z.string()),
});
export type Caller = z.infer<typeof caller>;
