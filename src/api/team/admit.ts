import { GatelogError } from '../../event/error.ts';
import { keyBySecret } from '../../team/access/keys.ts';
import { holderOf } from '../../team/access/tokens.ts';
import { raiseAlone } from '../../team/alerts/problems.ts';
import { decideTeamReview, objectionsTo } from '../../team/holds/decide.ts';
import { talliesOfWorkspace } from '../../team/logs/tallies.ts';
import { currentPolicy, savePolicy } from '../../team/policy/versions.ts';
import type { Store } from '../../team/store/store.ts';
import type { Role } from '../../team/store/tables.ts';
import { workspaceById } from '../../team/workspace.ts';
import type { Admit } from '../access.ts';
import type { Permission } from '../schemas/caller.ts';
import { teamAbilities } from './abilities.ts';
import { sessionOf } from './session-cookie.ts';
import { memberOf, type Site, type TeamAccess } from './team-access.ts';

const PERMITTED: Record<Role | 'device', Permission[]> = {
  owner: ['read', 'operate', 'decide', 'policy', 'manage'],
  reviewer: ['read', 'operate', 'decide'],
  viewer: ['read'],
  device: ['device'],
};

function accessFor(team: TeamAccess['team'], actor: string, logs: number[]): TeamAccess {
  const { store, workspace, member } = team;
  return {
    team,
    caller: { actor, place: workspace.name, permissions: PERMITTED[member?.role ?? 'device'], features: ['team'] },
    db: store.queries,
    logs,
    workspace: member && { id: workspace.id, tallies: talliesOfWorkspace(store.db, workspace.id) },
    person: async () => ({ actor: memberOf(team).id, via: 'session' }),
    decideReview: ({ id }, answer) => decideTeamReview(store, workspace, memberOf(team), id, answer),
    objectionsTo: ({ id }) => objectionsTo(store.db, workspace, memberOf(team), id),
    policy: {
      async read() {
        const { text, version } = await currentPolicy(store.db, workspace.id);
        return { text, version: String(version), source: `${workspace.name}, version ${version}` };
      },
      save: (draft, by) => savePolicy(store, workspace.id, draft, by),
    },
    watch: (changed) => store.watch(workspace.id, changed),
    abilities: teamAbilities(team),
  };
}

async function admitDevice(store: Store, authorization: string): Promise<TeamAccess> {
  const key = await keyBySecret(store.db, authorization.replace(/^bearer +/i, ''));
  const hint = 'Ask an owner for a new key, and run `gatelog join` with it.';
  if (!key) throw new GatelogError('unknown-caller', 'The server does not know this key.', hint);
  const workspace = await workspaceById(store.db, key.workspace);
  if (key.revoked === null) return accessFor({ store, workspace, key }, key.id, []);
  await raiseAlone(store, { key, workspace }, 'revoked');
  throw new GatelogError('unknown-caller', 'This key is revoked.', hint);
}

async function admitMember(store: Store, session?: string): Promise<TeamAccess> {
  const member = session === undefined ? undefined : await holderOf(store.db, 'session', session);
  if (!member) throw new GatelogError('unknown-caller', 'You are not signed in.', 'Sign in, or send a device key.');
  const workspace = await workspaceById(store.db, member.workspace);
  const logs = await store.db.selectFrom('logs').select('id').where('workspace', '=', workspace.id).execute();
  return accessFor(
    { store, workspace, member },
    member.id,
    logs.map(({ id }) => id),
  );
}

/** A request with a key is a device's, whatever else it carries. */
export const admitAt =
  ({ store, url }: Site): Admit<TeamAccess> =>
  (request) => {
    const authorization = request.headers.get('authorization');
    return authorization === null ? admitMember(store, sessionOf(request, url)) : admitDevice(store, authorization);
  };
