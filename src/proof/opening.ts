// Opens one commitment: shows that a text is the very prompt, input or output that a record sealed.
import type { Body } from '../event/record.ts';
import { canonical } from './canonical.ts';
import { commitWith } from './commitment.ts';

export interface Opening {
  seq: number;
  field: string;
  /** What had to be undone of the way in which the file was saved. Absent if it matched as it is. */
  ignoring?: string;
}

function asCanonicalJson(text: string): string | undefined {
  try {
    const value = JSON.parse(text);
    return typeof value === 'string' ? value : canonical(value);
  } catch {
    return undefined;
  }
}

/** Gives the function that finds the commitments of a record that a saved text opens, given their salts by field. */
export function openerOf(saved: string): (body: Body, salts?: Record<string, string>) => Opening[] {
  const unmarked = saved.replace(/^\uFEFF/, '');
  const lines = [unmarked, unmarked.replaceAll('\r\n', '\n')].flatMap((text) => [text, text.replace(/\r?\n$/, '')]);
  const readings = new Map<string | undefined, string | undefined>([
    [asCanonicalJson(unmarked), 'the layout of its JSON'],
    ...lines.map((text) => [text, 'its byte order mark or line ends'] as const),
    [saved, undefined],
  ]);
  return ({ seq, commitments = {} }, salts = {}) =>
    Object.entries(salts).flatMap(([field, salt]) =>
      [...readings]
        .filter(([text]) => text !== undefined && commitWith(salt, text) === commitments[field])
        .map(([, ignoring]) => ({ seq, field, ignoring })),
    );
}
