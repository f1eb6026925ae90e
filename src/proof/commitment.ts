import type { Json } from '../event/json.ts';
import { canonical } from './canonical.ts';
import { sha256Base64Url } from './primitives.ts';

/** Each field has a salt of its own, so that one commitment can be opened without exposing the others to guessing. */
export const fieldSalt = (recordSalt: string, field: string): string => sha256Base64Url(`${recordSalt}:${field}`);

/** The text that a commitment covers: a string as it is, all else as canonical JSON. */
export const committedText = (content: Json): string => (typeof content === 'string' ? content : canonical(content));

export const commitWith = (salt: string, content: Json): string => sha256Base64Url(salt + committedText(content));

export const commit = (recordSalt: string, field: string, content: Json): string =>
  commitWith(fieldSalt(recordSalt, field), content);
