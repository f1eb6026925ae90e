import { newIdentity, readIdentity } from '../ledger/identity.ts';
import { Ledger } from '../ledger/ledger.ts';
import { emptyDatabase } from '../ledger/open.ts';
import { copyActivePlans } from '../ledger/outcome-rows.ts';
import { putState, type StateRow, stateRows } from '../ledger/state-rows.ts';
import { ifPossible } from '../system/attempt.ts';
import type { Home } from '../system/home.ts';

export interface StandIn {
  ledger: Ledger;
  /** The session's state that was written since. */
  learnt(): StateRow[];
}

/** A ledger in memory to decide on while the real one cannot be written, with as much of the session as can be read. */
export function standIn(home: Home, session: string, real?: Ledger): StandIn {
  const identity = real?.identity ?? ifPossible(() => readIdentity(home)) ?? newIdentity();
  const db = emptyDatabase();
  const copied = (real && ifPossible(() => stateRows(real.db, session))) ?? [];
  for (const row of copied) putState(db, row);
  if (real) ifPossible(() => copyActivePlans(real.db, db));
  const known = new Set(copied.map((row) => JSON.stringify(row)));
  return {
    ledger: new Ledger(db, identity),
    learnt: () => stateRows(db, session).filter((row) => !known.has(JSON.stringify(row))),
  };
}
