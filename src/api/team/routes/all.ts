import type { Route } from '../../route.ts';
import type { TeamAccess } from '../team-access.ts';
import { CONTRACT_ROUTES } from './contracts.ts';
import { DEVICE_ROUTES } from './device.ts';
import { KEY_ROUTES } from './keys.ts';
import { MEMBER_ROUTES } from './members.ts';
import { OIDC_ROUTES } from './oidc.ts';
import { PROBLEM_ROUTES } from './problems.ts';
import { SIEM_ROUTES } from './siem.ts';
import { SIGN_IN_ROUTES } from './sign-in.ts';
import { WITNESS_ROUTES } from './witnesses.ts';
import { WORKSPACE_ROUTES } from './workspace.ts';

/** The routes that a team server has beside the common ones. */
export const TEAM_ROUTES: readonly Route<TeamAccess>[] = [
  ...SIGN_IN_ROUTES,
  ...OIDC_ROUTES,
  ...WITNESS_ROUTES,
  ...SIEM_ROUTES,
  ...CONTRACT_ROUTES,
  ...MEMBER_ROUTES,
  ...KEY_ROUTES,
  ...WORKSPACE_ROUTES,
  ...DEVICE_ROUTES,
  ...PROBLEM_ROUTES,
];
