// What not every server can do. A route that needs a missing ability answers 501, and the web app hides it.
import type { Answer } from '../guard/reviews.ts';
import type { SignedLog } from '../ledger/query-bundles.ts';
import type { Verifying } from '../outcomes/operations/service.ts';
import type { OutcomeStore } from '../outcomes/store.ts';
import type { Boundary, PolicyFile } from '../policy/schema.ts';
import type { Diagnosis } from './schemas/connections.ts';
import type { Exporting, Graph, Revealed, Usage } from './schemas/evidence.ts';
import type { Beginning, Contract, Operation, Plan } from './schemas/outcomes.ts';
import type { Replay, Trial } from './schemas/policy.ts';
import type { Integrity } from './schemas/proofs.ts';
import type { ApiRecord } from './schemas/records.ts';
import type { Session } from './schemas/sessions.ts';
import type { SessionTaint } from './schemas/taint.ts';

/** Who stands behind an act, and how they proved it. Both are sealed. */
export type Person = Pick<Answer, 'actor' | 'via'>;

export interface Outcomes {
  contracts(folder?: string): Promise<Contract[]>;
  begin(beginning: Beginning): Promise<Operation>;
  verify(operation: Operation, verifying: Omit<Verifying, 'via'>): Promise<Operation>;
  /** Gives `work` a store in which to seal a person's decision about an operation or a plan. */
  sealing<Value>(about: Operation | Plan, work: (store: OutcomeStore) => Promise<Value>): Promise<Value>;
}

/** Each log, record and session that is passed in is one that the caller may see. */
export interface Abilities {
  receipts?: {
    /** The log as of a checkpoint that signs the record. */
    signedThrough(log: number, seq: number): Promise<SignedLog>;
  };
  /** Answers at once, with the latest check. */
  integrity?(options: { afresh: boolean }): Promise<Integrity>;
  taint?: {
    of(session: Session): Promise<SessionTaint>;
    clear(session: Session, seq: number, by: Person): Promise<void>;
  };
  /** `graphOf`, wherever heavy work belongs. */
  graph?(session: Session): Promise<Graph>;
  export?(what: Exporting & { log: number }): AsyncGenerator<string | Uint8Array>;
  /** These two read the host's transcripts, so only the machine of the session has them. */
  usage?(session: Session): Promise<Usage>;
  reveal?(record: ApiRecord, by: Person): Promise<Revealed>;
  outcomes?: Outcomes;
  doctor?(options: { probing: boolean }): Promise<Diagnosis>;
  trial?(draft: PolicyFile, command: string, folder?: string): Promise<Trial>;
  /** `replayBoundaries`, wherever heavy work belongs. */
  replay?(boundaries: Boundary[], since: number): Promise<Replay>;
}
