// Each log's tallies, and their sums for the workspace, so that a chart costs the same whatever the size of the fleet.
// All devices count into the same few sums. A batch therefore leaves its share in `fresh_tallies` and waits for no other.
import type { Expression, SelectQueryBuilder } from 'kysely';
import type { Body } from '../../event/record.ts';
import { type TallyRow, talliesOf } from '../../ledger/tally.ts';
import type { Store, TeamDb, Tx } from '../store/store.ts';
import type { LogRow, TeamTables, WorkspaceTally } from '../store/tables.ts';

const addedTo = (table: string, owner: string): string => `ON CONFLICT (${owner}, hour, host, kind, name) DO UPDATE SET
  count = ${table}.count + excluded.count,
  last = CASE WHEN excluded.last > ${table}.last THEN excluded.last ELSE ${table}.last END`;

function summed<Row extends Omit<TallyRow, 'log'> & { workspace?: string }>(rows: Row[]): Row[] {
  const sums = new Map<string, Row>();
  for (const row of rows) {
    const key = `${row.workspace}\0${row.hour}\0${row.host}\0${row.kind}\0${row.name}`;
    const sum = sums.get(key);
    if (sum) [sum.count, sum.last] = [sum.count + row.count, Math.max(sum.last, row.last)];
    else sums.set(key, row);
  }
  return [...sums.values()];
}

export async function followTallies({ insertAll }: Tx, { id, workspace }: LogRow, bodies: Body[]): Promise<void> {
  const rows = summed(bodies.flatMap((body) => talliesOf(id, body)));
  await insertAll('tallies', rows, addedTo('tallies', 'log'));
  await insertAll(
    'fresh_tallies',
    rows.map(({ log: _, ...row }) => ({ workspace, ...row })),
  );
}

/** Moves the fresh shares into the sums. */
export async function sumFreshTallies(store: Store): Promise<void> {
  if (!(await store.db.selectFrom('fresh_tallies').select('hour').limit(1).executeTakeFirst())) return;
  await store.transact(
    async ({ db, insertAll }) => {
      const fresh = await db.deleteFrom('fresh_tallies').returningAll().execute();
      await insertAll('workspace_tallies', summed(fresh), addedTo('workspace_tallies', 'workspace'));
    },
    { alone: true },
  );
}

/** Whole at any moment, since a share is in one table or the other. */
export function talliesOfWorkspace(db: TeamDb, workspace: string): Expression<WorkspaceTally> {
  const own = (
    table: 'workspace_tallies' | 'fresh_tallies',
  ): SelectQueryBuilder<TeamTables, typeof table, WorkspaceTally> =>
    db.selectFrom(table).selectAll().where('workspace', '=', workspace);
  return own('workspace_tallies').unionAll(own('fresh_tallies'));
}
