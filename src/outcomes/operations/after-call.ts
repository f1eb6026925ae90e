import type { Draft } from '../../event/record.ts';
import { putRow } from '../../ledger/outcome-rows.ts';
import type { Sqlite } from '../../ledger/sqlite.ts';
import type { Contract } from '../../policy/contract.ts';
import { type Values, valuesFor } from '../../policy/placeholders.ts';
import type { Opinion, Situation, Turn } from '../../session/decider.ts';
import { ifPossible } from '../../system/attempt.ts';
import type { CallEnd } from '../adopt.ts';
import { newId } from '../ids.ts';
import { siteOf } from '../site.ts';
import { consequenceOf } from './consequence.ts';
import { completed, type Expectation, missingOf } from './expectation.ts';
import { fixed } from './steps.ts';
import { triggersOf } from './triggers.ts';
import { type Held, heldOperation, WATCHED, watchedOperations } from './watched.ts';

const MAX_TRIGGERED = 50;

export interface Scene extends Turn {
  db: Sqlite;
  situation: Situation;
  event: CallEnd;
}

type Known = Pick<Held, 'id' | 'contract' | 'expectation'>;

/** A value that `begin` would refuse counts as missing. Each is tried beside harmless others. */
function usable(contract: Contract, values: Values, folder: string): Values {
  const blank = { contract, parameters: {}, folder };
  const passes = (tried: Values): boolean => ifPossible(() => completed(blank, tried)) !== undefined;
  if (passes(values)) return values;
  const fillers = ['1234567', 'a/b', '0'.repeat(64)].map((filler) => valuesFor(contract.params, filler));
  const kept = Object.entries(values).filter(([name, value]) =>
    fillers.some((others) => passes({ ...others, [name]: value })),
  );
  return kept.length === contract.params?.length ? {} : Object.fromEntries(kept);
}

/** This goes to the model with system authority, so it has no value from the call. */
function nextStep({ id, contract, expectation }: Known): string {
  const missing = expectation ? missingOf(expectation) : [];
  const needs = missing.length ? ` The call gave no value for ${missing.join(', ')}, so add that.` : '';
  const command = ['gatelog outcome verify', id, ...missing.map((name) => `${name}=VALUE`)].join(' ');
  return (
    `Gatelog follows this call as operation ${id} of the contract ${contract}.${needs} Before you report it as done, ` +
    `use the verify_operation tool or run \`${command}\`, and report the verdict.`
  );
}

const agrees = (expectation: Expectation | undefined, values: Values): boolean =>
  Object.entries(values).every(([name, value]) => (expectation?.parameters[name] ?? value) === value);

/** Ties to the session the operations that its call `made`, and opens those that the call set off. */
export function afterCall(
  made: string[],
  contracts: Contract[],
  { db, situation, event, state, seq, request }: Scene,
): Opinion {
  const { place, analysis } = situation;
  const site = siteOf(place.project.includes(siteOf(event.cwd).folder) ? event.cwd : place.root);
  const fields = ({ id, contract }: Known): Draft['fields'] => ({ operation: id, contract });
  const own = made.flatMap((id) => heldOperation(db, id));
  const records: Draft[] = own.map((each) => ({ type: 'operation.adopted', fields: fields(each) }));
  const known: Known[] = [...own, ...watchedOperations(db, state).filter(({ expectation }) => expectation)];
  const acted = new Set<Known>();
  const begun: Known[] = [];

  for (const contract of contracts) {
    for (const values of triggersOf(contract, event.call, situation).slice(0, MAX_TRIGGERED)) {
      const parameters = usable(contract, values, site.folder);
      const same = [...known, ...begun].findLast(
        (each) => each.contract === contract.name && agrees(each.expectation, parameters),
      );
      if (same && !begun.includes(same)) acted.add(same);
      if (same) continue;
      const [id, expectation] = [newId('op'), { contract, parameters, folder: site.folder }];
      const step = fixed('begun', { id, project: site.project, expectation }, { via: 'trigger', request });
      putRow(db, 'terms', step.terms);
      records.push(...step.records);
      begun.push({ id, contract: contract.name, expectation });
    }
  }
  const triggered = [...acted, ...begun].filter(({ expectation }) => expectation);
  if (seq < 0 && triggered.length > 0) return { toPerson: 'Gatelog could not open an operation for this call.' };
  // A contract without triggers cannot tell its own calls, so it covers those made while its operation is open.
  if (acted.size + begun.length === 0 && consequenceOf(event.call, analysis)) {
    for (const each of known) if (!each.expectation?.contract.triggers) acted.add(each);
  }
  for (const each of acted) records.push({ type: 'operation.acted', fields: { ...fields(each), request } });
  for (const { id, expectation } of [...own, ...begun]) if (expectation) state.set(WATCHED, id, false);
  return { records, toAgent: triggered.map(nextStep).join('\n') };
}
