import { whoseRecords } from '../engine/entries.ts';
import type { Body, Draft } from '../event/record.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { withLedger } from '../ledger/with-ledger.ts';
import { Policies } from '../policy/policies.ts';
import type { Home } from '../system/home.ts';

/** Seals what the person did at the command line, under the user's policy. */
export async function sealAct(home: Home, draft: Draft): Promise<Body> {
  const { policy } = await new Policies(home).inForce();
  return withLedger(home, (ledger) => ledger.note(draft, whoseRecords(policy, ledger.identity), policy.details));
}

export async function actorOf(home: Home, ledger: Ledger): Promise<string> {
  return whoseRecords((await new Policies(home).inForce()).policy, ledger.identity).actor;
}
