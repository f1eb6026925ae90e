// Operations and plans on this machine's ledger, for the ways in that are no hook.

import type { Ledger } from '../ledger/ledger.ts';
import { LOCAL_LOG } from '../ledger/migrations.ts';
import { putRow } from '../ledger/outcome-rows.ts';
import { queriesOn } from '../ledger/tables.ts';
import { readingLedger, withLedger } from '../ledger/with-ledger.ts';
import { contractNamed } from '../outcomes/operations/contracts.ts';
import { meansAt } from '../outcomes/operations/credentials.ts';
import { findOperation, type Operation } from '../outcomes/operations/find.ts';
import { beginOperation, type Verified, type Verifying, verifyOperation } from '../outcomes/operations/service.ts';
import { type Plan, proposePlan, withTemplate } from '../outcomes/plans/service.ts';
import type { Terms } from '../outcomes/plans/terms.ts';
import { siteOf } from '../outcomes/site.ts';
import type { OutcomeReading, OutcomeStore } from '../outcomes/store.ts';
import type { Values } from '../policy/placeholders.ts';
import type { Policy } from '../policy/policy.ts';
import { policiesHere } from '../session/here.ts';
import type { TeamLink } from '../session/team.ts';
import type { Home } from '../system/home.ts';
import { whoseRecords } from './entries.ts';

export function localStore(ledger: Ledger, policy: Policy): OutcomeStore {
  const whose = whoseRecords(policy, ledger.identity);
  return {
    queries: queriesOn(ledger.db),
    logs: [LOCAL_LOG],
    seal: async ({ records, terms }, { session, actor = whose.actor }) =>
      ledger.db.transact(() => {
        putRow(ledger.db, 'terms', terms);
        for (const record of records) ledger.note(record, { ...whose, session, actor }, policy.details);
      }),
  };
}

/** What `work` seals is signed by the time this returns. */
export const withOutcomes = <Value>(
  home: Home,
  policy: Policy,
  work: (store: OutcomeStore) => Promise<Value>,
): Promise<Value> => withLedger(home, (ledger) => work(localStore(ledger, policy)));

export const readingOutcomes = <Value>(home: Home, work: (store: OutcomeReading) => Promise<Value>): Promise<Value> =>
  readingLedger(home, (db) => work({ queries: queriesOn(db), logs: [LOCAL_LOG] }));

/** Who asks: the name of the way in, and the folder whose policy applies. */
export interface Caller {
  via: string;
  cwd?: string;
  session?: string;
}

export async function beginHere(
  home: Home,
  name: string,
  parameters: Values,
  { cwd = process.cwd(), ...caller }: Caller,
): Promise<Operation> {
  const inForce = await policiesHere(home, cwd);
  const beginning = { ...caller, contract: contractNamed(name, inForce), parameters, site: siteOf(cwd) };
  return withOutcomes(home, inForce.policy, (store) => beginOperation(store, beginning));
}

/** Under the policy of the operation's own folder, wherever the caller is. */
export async function verifyHere(home: Home, id: string, verifying: Verifying, team: TeamLink): Promise<Verified> {
  const { operation, expectation } = await readingOutcomes(home, (store) => findOperation(store, id));
  const { policy } = await policiesHere(home, expectation?.folder ?? operation.project);
  return withOutcomes(home, policy, (store) => verifyOperation(store, meansAt(home, policy, team), id, verifying));
}

export async function proposeHere(
  home: Home,
  { template, ...given }: Terms & { template?: string },
  { cwd = process.cwd(), ...caller }: Caller,
): Promise<Plan> {
  const inForce = await policiesHere(home, cwd);
  const terms = withTemplate(given, template, inForce);
  return withOutcomes(home, inForce.policy, (store) => proposePlan(store, terms, { ...caller, site: siteOf(cwd) }));
}
