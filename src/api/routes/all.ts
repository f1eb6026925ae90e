import type { Route } from '../route.ts';
import { CALLER_ROUTES } from './caller.ts';
import { CONNECTION_ROUTES } from './connections.ts';
import { DRAFT_ROUTES } from './drafts.ts';
import { EVIDENCE_ROUTES } from './evidence.ts';
import { OPERATION_ROUTES } from './operations.ts';
import { OVERVIEW_ROUTES } from './overview.ts';
import { PLAN_ROUTES } from './plans.ts';
import { POLICY_ROUTES } from './policy.ts';
import { PROOF_ROUTES } from './proofs.ts';
import { RECORD_ROUTES } from './records.ts';
import { REVIEW_ROUTES } from './reviews.ts';
import { SESSION_ROUTES } from './sessions.ts';
import { TAINT_ROUTES } from './taint.ts';

/** The routes that every server has. */
export const ROUTES: readonly Route[] = [
  ...CALLER_ROUTES,
  ...OVERVIEW_ROUTES,
  ...RECORD_ROUTES,
  ...SESSION_ROUTES,
  ...REVIEW_ROUTES,
  ...POLICY_ROUTES,
  ...DRAFT_ROUTES,
  ...PROOF_ROUTES,
  ...TAINT_ROUTES,
  ...EVIDENCE_ROUTES,
  ...OPERATION_ROUTES,
  ...PLAN_ROUTES,
  ...CONNECTION_ROUTES,
];
