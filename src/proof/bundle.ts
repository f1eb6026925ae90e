// The stored form of a bundle. docs/ledger-format.md specifies it.
import { utf8 } from './bytes.ts';
import { canonical } from './canonical.ts';
import { sha256Base64Url } from './primitives.ts';
import type { Rotation } from './rotation.ts';

export const BUNDLE_FORMAT = 'gatelog-bundle';
export const BUNDLE_VERSION = 1;

export type Scope =
  | { kind: 'log' }
  /** Every record of the session that the log still holds. */
  | { kind: 'session'; session: string }
  | { kind: 'records' };

export type BundleRecord = {
  seq: number;
  /** The text that was hashed. A pruned record has its `leaf` hash instead. */
  body?: string;
  leaf?: string;
  /** A whole log needs none: its records give the root. */
  proof?: string[];
  /** The text that the `details` commitment covers. */
  details?: string;
  /** The salts of single commitments, by field. */
  salts?: Record<string, string>;
};

export type BundleHead = {
  format: typeof BUNDLE_FORMAT;
  version: typeof BUNDLE_VERSION;
  scope: Scope;
  checkpoint: string;
  /** The key that signed the checkpoint, and how the log came to it. */
  key: string;
  rotations: Rotation[];
  /** Earlier heads, such as anchors, each with the proof that the checkpoint extends it. */
  extends: { size: number; root: string; proof: string[] }[];
  /** The key that signed the bundle: the log's own, or that of a server with a copy of the log. */
  exporter: string;
};

export type Bundle = BundleHead & { records: BundleRecord[]; signature: string };

/** A bundle of one record. */
export type Receipt = Bundle;

/** Takes one more record into the digest of a list, which starts as the empty string. */
export const digestWith = (digest: string, record: BundleRecord): string => sha256Base64Url(digest + canonical(record));

/** What the exporter signs. It starts with `{`, so it cannot pass for a checkpoint or a rotation. */
export const statementOf = (head: BundleHead, digest: string): Uint8Array =>
  utf8(canonical({ ...head, records: digest }));
