import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { serveTeam, type TeamServer, type TeamServing } from '../../src/api/team/serve.ts';
import { createKey } from '../../src/team/access/keys.ts';
import { invite } from '../../src/team/access/members.ts';
import { issueToken } from '../../src/team/access/tokens.ts';
import { foundWorkspace } from '../../src/team/found-workspace.ts';
import { OPERATOR } from '../../src/team/logs/seal.ts';
import type { Role } from '../../src/team/store/tables.ts';
import type { Workspace } from '../../src/team/workspace.ts';
import { Client } from './team-client.ts';

export function newSqliteFile(): string {
  const folder = mkdtempSync(join(tmpdir(), 'gl-team-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return join(folder, 'server.db');
}

/** A server in this process, on loopback, for the running test. */
export async function startServer(database = newSqliteFile(), more: Partial<TeamServing> = {}): Promise<TeamServer> {
  const server = await serveTeam({ database, host: '127.0.0.1', port: 0, ...more });
  let stopped: Promise<void> | undefined;
  const stop = (): Promise<void> => (stopped ??= server.stop());
  onTestFinished(stop);
  return { ...server, stop };
}

export type Signed = Client & { id: string };

/** One workspace on a server, with short cuts past invitations and passwords. */
export class Team {
  private people = 0;

  constructor(
    readonly server: Pick<TeamServer, 'store' | 'url'>,
    readonly workspace: Workspace,
  ) {}

  /** A new member who is signed in. */
  async member(role: Role, guards: string[] = []): Promise<Signed & { email: string }> {
    const { store, url } = this.server;
    const email = `${role}${++this.people}@example.com`;
    const { member: id } = await invite(store, this.workspace.id, { email, role, guards }, OPERATOR);
    await store.db.updateTable('members').set({ joined: Date.now() }).where('id', '=', id).execute();
    const cookie = `gatelog_team=${await issueToken(store.db, 'session', id)}`;
    return Object.assign(new Client(url, { cookie }), { id, email });
  }

  /** The kinds of the problems that the console shows. */
  async problems(): Promise<string[]> {
    const { problems } = await (await this.member('viewer')).get('/problems');
    return problems.map(({ kind }: { kind: string }) => kind);
  }

  /** A new key, as the device of a member or of nobody. */
  async key(member: string | null = null, name = 'laptop'): Promise<Signed & { key: string }> {
    const { id, key } = await createKey(this.server.store, this.workspace.id, { name, member }, OPERATOR);
    return Object.assign(new Client(this.server.url, { authorization: `Bearer ${key}` }), { id, key });
  }
}

export async function newTeam(server: Team['server'], name = 'Acme'): Promise<Team & { owner: Signed }> {
  const team = new Team(server, (await foundWorkspace(server.store, name)).workspace);
  return Object.assign(team, { owner: await team.member('owner') });
}
