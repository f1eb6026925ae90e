import { randomBytes } from 'node:crypto';

export const newId = (prefix: string): string => `${prefix}_${randomBytes(8).toString('hex')}`;

/** Too long to guess, so a plain hash keeps it safe at rest. */
export const newSecret = (): string => randomBytes(32).toString('base64url');
