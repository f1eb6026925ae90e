import { z } from 'zod';

export const failure = z.object({ code: z.string(), message: z.string(), hint: z.string() }).meta({ id: 'Failure' });
export type Failure = z.infer<typeof failure>;

export const done = z.object({ ok: z.literal(true) }).meta({ id: 'Done' });
export const DONE = { ok: true } as const;

/** Within PostgreSQL's `integer` for a log, and JavaScript's whole numbers for the rest. */
export const logId = z.coerce
  .number()
  .int()
  .min(0)
  .max(2 ** 31 - 1);
export const whole = z.coerce.number().int().min(0);

export const flag = z.stringbool().default(false);

export const instant = whole.describe('Milliseconds since the epoch');

/** PostgreSQL's text cannot hold a NUL. */
export const word = z
  .string()
  .min(1)
  .max(500)
  .refine((text) => !text.includes('\0'), 'must not hold a NUL');

export const limit = (usual: number): z.ZodDefault<z.ZodCoercedNumber> => whole.min(1).max(1000).default(usual);
