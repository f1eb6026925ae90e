// Begins, verifies and cancels operations, for every way in. `via` names that way in the record, such as `cli`.
import { GatelogError } from '../../event/error.ts';
import { CLOSED } from '../../ledger/outcome-rows.ts';
import type { Contract } from '../../policy/contract.ts';
import type { Values } from '../../policy/placeholders.ts';
import { newId } from '../ids.ts';
import type { Means } from '../readers/read-back.ts';
import type { OutcomeStore, Site } from '../store.ts';
import { completed, type Expectation, missingOf } from './expectation.ts';
import { findOperation, type Operation } from './find.ts';
import { dueOf, judge } from './judge.ts';
import { fixed, judged } from './steps.ts';

export interface Beginning {
  contract: Contract;
  parameters: Values;
  site: Site;
  via: string;
  /** Without one, the hook that sees the agent's call adds it. */
  session?: string;
}

/** Fixes the expectation. No later edit of the contract changes it. */
export async function beginOperation(
  store: OutcomeStore,
  { contract, parameters, site, via, session }: Beginning,
): Promise<Operation> {
  const expectation = completed({ contract, parameters: {}, folder: site.folder }, parameters);
  const id = newId('op');
  await store.seal(fixed('begun', { id, project: site.project, expectation }, { via }), { session });
  return (await findOperation(store, id)).operation;
}

export interface Verifying {
  via: string;
  /** How long to keep looking, should the deadline be further off. */
  waitMs: number;
  /** Values that the operation's trigger did not give. Without any, one that lacks some is `unsupported`. */
  parameters?: Values;
}

/** `seen` is what was read in place of the expected. It is untrusted, and was not stored. */
export type Verified = Operation & { seen?: string };

async function amend(
  store: OutcomeStore,
  operation: Operation,
  earlier: Expectation,
  { via, parameters }: Verifying,
): Promise<Expectation> {
  if (!parameters) return earlier;
  const expectation = completed(earlier, parameters);
  const { id, project = '', session } = operation;
  if (missingOf(earlier).length > 0)
    await store.seal(fixed('amended', { id, project, expectation }, { via }), { session });
  return expectation;
}

/** Reads the world and seals the verdict. A closed operation is given as it is, with its receipt. */
export async function verifyOperation(
  store: OutcomeStore,
  means: Means,
  id: string,
  verifying: Verifying,
): Promise<Verified> {
  const { operation, expectation: earlier } = await findOperation(store, id);
  if (CLOSED.includes(operation.status)) return operation;
  if (!earlier)
    throw new GatelogError('not-found', `What ${id} expects is not kept here.`, 'Verify it where it began.');
  const expectation = await amend(store, operation, earlier, verifying);
  const due = dueOf(expectation, operation.due === undefined ? undefined : Date.parse(operation.due));
  const judgement = await judge(expectation, means, { due, waitMs: verifying.waitMs, operation: id });
  // Another verifier may have closed it meanwhile, or a session taken it up.
  const { operation: now } = await findOperation(store, id);
  if (CLOSED.includes(now.status)) return now;
  await store.seal({ records: [judged(id, expectation, judgement, verifying.via)] }, { session: now.session });
  return { ...(await findOperation(store, id)).operation, finding: judgement.finding, seen: judgement.seen };
}

/** Closes an operation that is no longer wanted. The caller has made sure that a person asks for this. */
export async function cancelOperation(
  store: OutcomeStore,
  id: string,
  { via, actor }: { via: string; actor?: string },
): Promise<Operation> {
  const { status, contract, session } = (await findOperation(store, id)).operation;
  if (CLOSED.includes(status))
    throw new GatelogError('conflict', `${id} is already ${status}.`, 'Nothing was changed.');
  await store.seal(
    { records: [{ type: 'operation.cancelled', fields: { operation: id, contract, via } }] },
    { session, actor },
  );
  return (await findOperation(store, id)).operation;
}
