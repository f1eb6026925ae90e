// All that the API needs from whoever serves it. `laptop/` is one implementation.
import type { Expression } from 'kysely';
import type { Answer } from '../guard/reviews.ts';
import type { Queries } from '../ledger/tables.ts';
import type { TallyRow } from '../ledger/tally.ts';
import type { Abilities, Person } from './abilities.ts';
import type { Caller } from './schemas/caller.ts';
import type { StoredPolicy } from './schemas/policy.ts';
import type { Review } from './schemas/reviews.ts';

export type { Abilities, Person };

export interface PolicyStore {
  read(): Promise<StoredPolicy>;
  /** The text is valid. Throws a `conflict` unless `version` is still the current one. */
  save(draft: { text: string; version: string }, by: Person): Promise<void>;
}

/** What one request may see and do. */
export interface Access {
  caller: Caller;
  db: Queries;
  /** The logs that the caller may see. Every query is held to them. */
  logs: readonly number[];
  /** A team server also files the records of `logs` under their workspace's id, and sums their tallies. */
  workspace?: { id: string; tallies: Expression<Omit<TallyRow, 'log'>> };
  /** Called before each act that only a person may do. Throws unless the request shows one. */
  person(): Promise<Person>;
  /** The review is in one of `logs`. */
  decideReview(review: Review, answer: Answer): Promise<void>;
  /** Why the caller may not give an answer, where not everyone who decides may decide every review. */
  objectionsTo?(review: Review): Promise<Review['objections']>;
  policy: PolicyStore;
  /** Calls back when records or reviews may have changed. Gives the way to stop. */
  watch(changed: () => void): () => void;
  abilities: Abilities;
}

/** Finds who is calling. Throws `unknown-caller` if nobody is. */
export type Admit<Given extends Access = Access> = (request: Request) => Promise<Given>;
