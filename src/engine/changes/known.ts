// What a session last saw of each file, under the keyed hash of its path.
import { createHash, randomUUID } from 'node:crypto';
import type { Draft } from '../../event/record.ts';
import { commit } from '../../proof/commitment.ts';
import type { Situation } from '../../session/decider.ts';
import type { State, StateReader } from '../../session/state.ts';

export const FILES = 'changes.file';
export const TREES = 'changes.tree';
const COUNT = 'changes.count';

export type Known = {
  /** The keyed hash of its content's id. Absent if there was no file. */
  content?: string;
  /** The content is gone once it changes, so the next record's `before` is made ahead, under a salt keyed from `nonce`. */
  before?: string;
  nonce?: string;
  seen: number;
  /** The keyed hash of its working tree, while it may differ from the last commit. */
  tree?: string;
  /** The request that looked at it last. */
  request?: number;
  /** The session's number for the file, from its first change on. */
  file?: number;
  /** Who the change to this content was sealed as made by. */
  author?: string;
};

/** A working tree at the session's last scan of it. `partial`: it had more changed files than are remembered. */
export type Scanned = { at: number; head?: string; partial?: boolean; failed?: boolean };

type Digest = Situation['digest'];

const saltOf = (nonce: string, digest: Digest): string =>
  createHash('sha256').update(digest(nonce)).digest('hex').slice(0, 32);

export const knownFile = (state: StateReader, key: string): Known | undefined => state.get<Known>(FILES, key);

export function contentAs(id: string | undefined, digest: Digest): Pick<Known, 'content' | 'before' | 'nonce'> {
  if (id === undefined) return {};
  const nonce = randomUUID().slice(-17);
  return { content: digest(id), nonce, before: commit(saltOf(nonce, digest), 'before', id) };
}

export function beforeOf({ nonce, before }: Known, digest: Digest): Draft['prepared'] {
  return nonce && before ? { salt: saltOf(nonce, digest), commitments: { before } } : undefined;
}

export function nextFileNumber(state: State): number {
  const number = (state.get<number>(COUNT) ?? 0) + 1;
  state.set(COUNT, '', number);
  return number;
}
