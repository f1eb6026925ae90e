import { randomUUID } from 'node:crypto';
import { isObject, type Json, type JsonObject } from '../event/json.ts';
import { type Draft, RECORD_VERSION } from '../event/record.ts';
import { canonical } from '../proof/canonical.ts';
import { commit } from '../proof/commitment.ts';
import { redact } from '../scan/secrets/redact.ts';

/** The host named by records that come from Gatelog itself, such as a person's decision. */
export const OWN_HOST = 'gatelog';

/** Whose record it is. */
export type Stamp = JsonObject & { host: string; actor: string; session?: string; agent?: string; prompt?: string };

/** A record that lacks only its place in the log. It holds no content, so it can wait in the spool. */
export interface Entry {
  fields: Stamp & { v: number; time: string; type: string };
  salt: string;
  /** The details, as the canonical JSON that was committed to. */
  facts?: string;
}

export function redactAll(value: Json | undefined): Json | undefined {
  if (typeof value === 'string') return redact(value);
  if (Array.isArray(value)) return value.map((item) => redactAll(item) ?? null);
  if (!isObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, member]) => [key, redactAll(member)]));
}

/** Turns content into commitments under a fresh salt, and redacts the details. */
export function entryOf(draft: Draft, stamp: Stamp, details: 'none' | 'summary' = 'summary'): Entry {
  const salt = draft.prepared?.salt ?? randomUUID().replaceAll('-', '');
  const redacted = details === 'summary' ? canonical(redactAll(draft.details) ?? {}) : '{}';
  const facts = redacted === '{}' ? undefined : redacted;
  const committed = Object.entries({ ...draft.content, details: facts }).flatMap(([field, content]) =>
    content === undefined ? [] : [[field, commit(salt, field, content)]],
  );
  committed.push(...Object.entries(draft.prepared?.commitments ?? {}));
  const commitments: JsonObject | undefined = committed.length ? Object.fromEntries(committed) : undefined;
  const time = new Date().toISOString();
  return { fields: { time, ...stamp, ...draft.fields, v: RECORD_VERSION, type: draft.type, commitments }, salt, facts };
}
