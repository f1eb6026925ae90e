// What is wrong with a device: a banner in the console, a record in the workspace's log, and a word to its owners.
import { GatelogError } from '../../event/error.ts';
import { HOUR_MS } from '../../ledger/tally.ts';
import { type Device, lockKey } from '../access/keys.ts';
import { membersOf } from '../access/members.ts';
import { type By, SERVER, seal } from '../logs/seal.ts';
import type { Store, Tx } from '../store/store.ts';
import type { KeyRow, ProblemRow } from '../store/tables.ts';
import type { Workspace } from '../workspace.ts';
import { queueAlert } from './queue.ts';

export type ProblemKind = ProblemRow['kind'];

export const DAY_MS = 24 * HOUR_MS;
const RENEWAL_MS = 7 * DAY_MS;

const WHAT: Record<ProblemKind, string> = {
  fork: 'sent records that disagree with those already witnessed, or with its own checkpoint',
  rollback: 'has lost records that it once signed, as after a restore from backup',
  'new-log': 'has started a new log',
  withheld: 'sent records without their bodies, and no prune record covers them',
  revoked: 'still uses a revoked key, so its records wait on it',
  quota: 'has reached its daily quota, so its records wait on it',
  rate: 'asks too often, and is being slowed',
};

/** These end only when an owner acknowledges them, which lets the device go on in a new log. */
export const ALARMS: readonly ProblemKind[] = ['fork', 'rollback', 'new-log'];

export const mayRenew = ({ renewal }: KeyRow): boolean => renewal !== null && Date.now() - renewal < RENEWAL_MS;

/** `tx` has locked the key. Owners hear of each problem at most once a day, however often it comes and goes. */
export async function raise(tx: Tx, { key, workspace }: Device, kind: ProblemKind): Promise<void> {
  if (ALARMS.includes(kind) && mayRenew(key)) return;
  const id = { workspace: workspace.id, subject: key.id, kind };
  const earlier = await tx.db
    .selectFrom('problems')
    .selectAll()
    .where((where) => where.and(id))
    .executeTakeFirst();
  const [now, isOpen] = [Date.now(), Boolean(earlier?.since)];
  const isDue = now - (earlier?.told ?? 0) >= DAY_MS;
  // A banner about a revoked key stays dismissed for the day, though the device keeps trying.
  if (!isDue && (isOpen || kind === 'revoked')) return;
  const message = `The device "${key.name}" ${WHAT[kind]}.`;
  const row = { ...id, message, since: earlier?.since ?? now, told: isDue ? now : (earlier?.told ?? now) };
  await tx.insertAll(
    'problems',
    [row],
    'ON CONFLICT (workspace, subject, kind) DO UPDATE SET since = excluded.since, told = excluded.told',
  );
  tx.announce(workspace.id);
  if (isDue) {
    const owners = await membersOf(tx.db, workspace.id, ['owner']);
    await queueAlert(tx, workspace, owners, {
      kind,
      title: 'A device needs attention',
      text: message,
      path: '/connections',
    });
  }
  if (isDue || ALARMS.includes(kind))
    await seal(tx, workspace, { type: 'device.problem', fields: { device: key.id, problem: kind } }, SERVER);
}

export const raiseAlone = (store: Store, { key, workspace }: Device, kind: ProblemKind): Promise<void> =>
  store.transact(async (tx) => raise(tx, { key: await lockKey(tx, workspace.id, key.id), workspace }, kind));

/** Says whether any of them was open. */
export async function clear(
  tx: Tx,
  workspace: string,
  subject: string,
  kinds: readonly ProblemKind[],
): Promise<boolean> {
  const open = tx.db
    .updateTable('problems')
    .where('workspace', '=', workspace)
    .where('subject', '=', subject)
    .where('kind', 'in', kinds)
    .where('since', 'is not', null);
  const { numUpdatedRows } = await open.set({ since: null }).executeTakeFirstOrThrow();
  if (numUpdatedRows > 0) tx.announce(workspace);
  return numUpdatedRows > 0;
}

export function acknowledge(
  store: Store,
  workspace: Workspace,
  device: string,
  kind: ProblemKind,
  by: By,
): Promise<void> {
  return store.transact(async (tx) => {
    await lockKey(tx, workspace.id, device);
    if (!(await clear(tx, workspace.id, device, [kind]))) {
      throw new GatelogError('not-found', 'The device has no such problem.', 'Load the problems again.');
    }
    if (ALARMS.includes(kind))
      await tx.db.updateTable('keys').set({ renewal: Date.now() }).where('id', '=', device).execute();
    await seal(tx, workspace, { type: 'device.acknowledged', fields: { device, problem: kind } }, by);
  });
}
