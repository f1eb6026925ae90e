import { createHmac, randomUUID } from 'node:crypto';
import type { JsonObject } from '../../src/event/json.ts';
import { newIdentity, signerOf } from '../../src/ledger/identity.ts';
import { canonical } from '../../src/proof/canonical.ts';
import { signCheckpoint } from '../../src/proof/checkpoint.ts';
import { leafHash } from '../../src/proof/merkle.ts';
import { append, grow, startLog } from '../../src/team/logs/append.ts';
import { indexable } from '../../src/team/logs/indexable.ts';
import type { Signed, Team } from './team.ts';

export interface PlantedLog {
  id: number;
  origin: string;
  key: Signed;
  /** Gives the number of the first. */
  add(...records: JsonObject[]): Promise<number>;
}

/** A device's log whose records a test dictates, times and all. They are stored as ingest stores them. */
export async function plantLog(team: Team, member: string | null = null, name?: string): Promise<PlantedLog> {
  const [{ store }, key, signer] = [team.server, await team.key(member, name), signerOf(newIdentity())];
  const { id, origin } = await store.transact((tx) => startLog(tx, team.workspace.id, signer.key, key.id));
  const add = (...records: JsonObject[]): Promise<number> =>
    store.transact(async (tx) => {
      const log = await tx.db
        .updateTable('logs')
        .set({ origin })
        .where('id', '=', id)
        .returningAll()
        .executeTakeFirstOrThrow();
      const usual = {
        v: 1,
        time: new Date().toISOString(),
        host: 'claude-code',
        actor: 'a1',
        session: `session-${id}`,
        type: 'prompt.submitted',
      };
      const texts = records.map((fields, at) => canonical({ ...usual, ...fields, seq: log.size + at }));
      const growth = grow(
        log,
        texts.map((text) => ({ leaf: leafHash(text), text, body: indexable(JSON.parse(text)) })),
      );
      await append(tx, log, growth, {
        checkpoint: signCheckpoint({ size: growth.tree.size, root: growth.tree.root() }, signer),
      });
      return log.size;
    });
  return { id, origin, key, add };
}

export const minutesAgo = (minutes: number): string => new Date(Date.now() - minutes * 60_000).toISOString();

export const pushEvent = (login: string, time: string, after: string, more: object = {}): object => ({
  ref: 'refs/heads/main',
  after,
  created: false,
  deleted: false,
  forced: false,
  repository: { full_name: 'acme/shop', pushed_at: Math.floor(Date.parse(time) / 1000) },
  pusher: { name: login },
  sender: { login },
  ...more,
});

/** Delivers as GitHub does. A string is sent as it is. */
export function deliver(
  { url, secret }: { url: string; secret: string },
  event: string,
  payload: object | string,
  headers: object = {},
): Promise<Response> {
  const body = typeof payload === 'string' ? payload : JSON.stringify(payload, null, 1);
  const signature = `sha256=${createHmac('sha256', secret).update(body).digest('hex')}`;
  const usual = { 'content-type': 'application/json', 'x-github-event': event, 'x-github-delivery': randomUUID() };
  return fetch(url, { method: 'POST', body, headers: { ...usual, 'x-hub-signature-256': signature, ...headers } });
}
