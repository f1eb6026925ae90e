// A call that a hook has just let through, and that now reaches the proxy, must not be decided or counted again.
import type { Call } from '../event/call.ts';
import type { Body } from '../event/record.ts';
import { digestOf } from '../ledger/identity.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { LOCAL_LOG } from '../ledger/migrations.ts';
import { storedState } from '../session/stored-state.ts';
import { passOn, requestDigest } from './open-calls.ts';

/** A host's question can wait for the person over lunch. Without an id to go by, only a recent call counts. */
const WITH_ID_MS = 24 * 60 * 60 * 1000;
const WITHOUT_ID_MS = 10 * 60 * 1000;
const RECENT_REQUESTS = 1000;

export interface HookedCall {
  host: string;
  session: string;
  /** False if the hook saw other arguments, refused it, or the call has come through before. */
  decided: boolean;
}

function hookRequests({ db }: Ledger, { id, tool }: Call): Body[] {
  const recent =
    "SELECT body, time, tool FROM records WHERE type = 'tool.requested' AND log = ? ORDER BY seq DESC LIMIT ?";
  const sql = `SELECT body FROM (${recent}) WHERE time >= ? AND ${id ? "body ->> 'call'" : 'tool'} = ? AND body ->> 'channel' = 'hook'`;
  const since = Date.now() - (id ? WITH_ID_MS : WITHOUT_ID_MS);
  return db
    .all<{ body: string }>(sql, LOCAL_LOG, RECENT_REQUESTS, since, id ?? tool)
    .map(({ body }) => JSON.parse(body));
}

/** The hook's account of a call, if it has one. A host has its own name for the server, so an id stands in for that. */
export function claimHookedCall(ledger: Ledger, call: Call): HookedCall | undefined {
  const digest = (text: string): string => digestOf(ledger.identity, text);
  const name = call.tool.slice(`mcp__${call.server}`.length);
  const requests = hookRequests(ledger, call);
  const claimed = requests.find(({ session = '', tool = '', call: id }) => {
    const request = requestDigest({ digest }, { ...call, tool });
    return (
      tool.endsWith(name) && ledger.db.transact(() => passOn(storedState(ledger.db, session), id ?? request, request))
    );
  });
  const { host, session } = claimed ?? (call.id ? requests[0] : undefined) ?? {};
  return host && session ? { host, session, decided: claimed !== undefined } : undefined;
}
