import type { Context } from 'hono';
import { GatelogError } from '../../event/error.ts';
import type { HashingLine } from '../../team/access/hashing-line.ts';
import type { Device } from '../../team/access/keys.ts';
import type { Provider } from '../../team/access/oidc.ts';
import type { RateLimit } from '../../team/access/rate-limit.ts';
import type { Store } from '../../team/store/store.ts';
import type { KeyRow, MemberRow } from '../../team/store/tables.ts';
import type { Vault } from '../../team/vault.ts';
import type { Workspace } from '../../team/workspace.ts';
import type { Access } from '../access.ts';
import { routeFor } from '../route.ts';
import type { Metrics } from './metrics.ts';

/** One replica. */
export interface Site {
  store: Store;
  /** Where people and devices reach it, such as `https://gatelog.example.com`. */
  url: string;
  metrics: Metrics;
  vault: Vault;
  provider?: Provider;
  rateLimit: RateLimit;
  hashing: HashingLine;
}

/** A request is from a member or from a device, and stays within their one workspace. */
export interface TeamAccess extends Access {
  team: { store: Store; workspace: Workspace; member?: MemberRow; key?: KeyRow };
}

export const teamRoute = routeFor<TeamAccess>();

/** For the routes that are open to all, and so get no `access`. */
export const siteOf = (context: Context): Site => context.env as Site;

export function deviceOf({ team: { key, workspace } }: TeamAccess): Device {
  if (key) return { key, workspace };
  throw new GatelogError('not-permitted', 'This is for devices.', 'Send a device key, as a bearer token.');
}

export function memberOf({ member }: TeamAccess['team']): MemberRow {
  if (member) return member;
  throw new GatelogError('not-permitted', 'This is for members.', 'Sign in.');
}
