// What the engine needs of a team server. It is passed in, and used only on a device that has joined one.

import type { JsonObject } from '../event/json.ts';
import type { SIGHTS } from '../event/sights.ts';
import type { ReviewStatus } from '../ledger/tables.ts';
import type { Contract } from '../policy/contract.ts';
import type { Values } from '../policy/placeholders.ts';

/** A held call, as it is put to the server. */
export interface Question {
  /** A keyed hash of what makes the call identical. */
  request: string;
  host: string;
  actor: string;
  session: string;
  tool: string;
  rules: string[];
  /** For the reviewer. It leaves the machine only if the workspace wants it. */
  shown: JsonObject;
}

export interface TeamReview {
  id: string;
  /** `used`: this very attempt has spent the approval. */
  status: ReviewStatus;
  isNew?: boolean;
  note: string | null;
  decider: string | null;
  /** Where reviewers find it. */
  url: string;
}

/** `isOutage` is false where the server answered, and refused. */
export type Unanswered = { failure: string; isOutage: boolean };

export type TeamReply = { request: string } & ({ review: TeamReview } | Unanswered);

/** `late` says whether the operation's deadline has passed. */
export type ReadBackQuestion = { operation: string; contract: Contract; parameters: Values; late: boolean };
export type ReadBackReply = { is: (typeof SIGHTS)[number]; finding: string };

/** None of these throws. Each ends within five seconds, but a read-back within twelve. */
export interface TeamLink {
  /** Asked again under the same `attempt`, the server gives the same approval, and spends no other. */
  ask(question: Question, attempt: string): Promise<TeamReply>;
  isAnswered(review: string): Promise<boolean>;
  refreshPolicy(): Promise<void>;
  /** Has the server look once, with its own credentials. */
  readBack(question: ReadBackQuestion): Promise<ReadBackReply>;
}
