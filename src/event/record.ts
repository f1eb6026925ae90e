import { isObject, type Json, type JsonObject } from './json.ts';

export const RECORD_VERSION = 1;

/** What is hashed into the tree. `docs/ledger-format.md` lists the fields of each type. */
export type Body = JsonObject & {
  v: number;
  seq: number;
  time: string;
  type: string;
  host: string;
  /** Absent from records that belong to no session, such as `trust.granted`. */
  session?: string;
  actor: string;
  agent?: string;
  prompt?: string;
  call?: string;
  tool?: string;
  class?: string;
  model?: string;
  decision?: string;
  rules?: string[];
  outcome?: string;
  review?: string;
  policy?: string;
  /** Salted commitments, by field. */
  commitments?: Record<string, string>;
};

/** A record before it is sealed. */
export interface Draft {
  type: string;
  /** Sealed as they are, for good: ids, kinds and counts. Never content, paths or host names. */
  fields?: JsonObject;
  /** Sealed only as salted commitments, by field. A string is committed as it is; all else as canonical JSON. */
  content?: Record<string, Json | undefined>;
  /** Commitments that were made while their content was at hand, and the salt that the record must then have. */
  prepared?: { salt: string; commitments: Record<string, string> };
  /** Facts that are not secrets (programs, paths, host names), redacted and kept beside the tree, where they can be erased. */
  details?: JsonObject;
}

/** Undefined unless the text, which is untrusted, is a JSON object. */
export function parseBody(text: string): Body | undefined {
  try {
    const body: unknown = JSON.parse(text);
    return isObject(body) ? (body as Body) : undefined;
  } catch {
    return undefined;
  }
}
