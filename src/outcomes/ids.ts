import { randomBytes } from 'node:crypto';

/** Of a form that can be found again in a call's output. */
export const newId = (prefix: 'op' | 'plan'): string => `${prefix}_${randomBytes(6).toString('hex')}`;
