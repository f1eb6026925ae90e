// What the engine needs of a team server. It is passed in, and used only on a device that has joined one.
import type { JsonObject } from '../event/json.ts';
import type { ReviewStatus } from '../ledger/tables.ts';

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

/** None of these throws, and each ends within five seconds. */
export interface TeamLink {
  /** Asked again under the same `attempt`, the server gives the same approval, and spends no other. */
  ask(question: Question, attempt: string): Promise<TeamReply>;
  isAnswered(review: string): Promise<boolean>;
  refreshPolicy(): Promise<void>;
}
