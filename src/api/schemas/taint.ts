import { z } from 'zod';
import { session } from './sessions.ts';

const source = z.object({ origin: z.string(), seq: z.number(), tool: z.string().optional() });
const hostile = source.extend({ rules: z.array(z.string()) });

export const taint = z
  .object({ untrusted: source.optional(), credentials: source.optional(), hostile: hostile.optional() })
  .meta({ id: 'Taint' });
export type SessionTaint = z.infer<typeof taint>;

export const alarms = z.object({ alarms: z.array(z.object({ session, hostile })) });
export type Alarm = z.infer<typeof alarms>['alarms'][number];
