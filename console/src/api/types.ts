export type { Caller, Permission } from '../../../src/api/schemas/caller.ts';
export type { Diagnosis, Traffic } from '../../../src/api/schemas/connections.ts';
export type { Graph, Revealed, Usage } from '../../../src/api/schemas/evidence.ts';
export type { Contract, Operation, Plan } from '../../../src/api/schemas/outcomes.ts';
export type { Overview } from '../../../src/api/schemas/overview.ts';
export type {
  ApiBoundary,
  Draft,
  Edit,
  Replay,
  RuleNote,
  StoredPolicy,
  Trial,
} from '../../../src/api/schemas/policy.ts';
export type { Proofs, Unlocked } from '../../../src/api/schemas/presence.ts';
export type { Integrity } from '../../../src/api/schemas/proofs.ts';
export type { ApiRecord, RecordPage } from '../../../src/api/schemas/records.ts';
export type { Review, ReviewPage } from '../../../src/api/schemas/reviews.ts';
export type { Session, SessionPage } from '../../../src/api/schemas/sessions.ts';
export type { Alarm, SessionTaint } from '../../../src/api/schemas/taint.ts';
