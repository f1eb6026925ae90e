import type { Route } from '../route.ts';
import { CALLER_ROUTES } from './caller.ts';
import { OVERVIEW_ROUTES } from './overview.ts';
import { POLICY_ROUTES } from './policy.ts';
import { RECORD_ROUTES } from './records.ts';
import { REVIEW_ROUTES } from './reviews.ts';
import { SESSION_ROUTES } from './sessions.ts';

/** The routes that every server has. */
export const ROUTES: readonly Route[] = [
  ...CALLER_ROUTES,
  ...OVERVIEW_ROUTES,
  ...RECORD_ROUTES,
  ...SESSION_ROUTES,
  ...REVIEW_ROUTES,
  ...POLICY_ROUTES,
];
