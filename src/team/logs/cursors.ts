import { type SelectQueryBuilder, sql } from 'kysely';
import type { TeamDb, Tx } from '../store/store.ts';
import type { TeamTables } from '../store/tables.ts';

type Kind = TeamTables['cursors']['kind'];

export interface Behind {
  log: number;
  origin: string;
  device: string | null;
  size: number;
  next: number;
}

/** A workspace's logs that have records beyond their cursor. */
export function logsBehind(
  db: TeamDb,
  workspace: string,
  kind: Kind,
): SelectQueryBuilder<{ behind: Behind }, 'behind', object> {
  const next = sql<number>`coalesce(c.next, 0)`;
  const behind = db
    .selectFrom('logs as l')
    .leftJoin('cursors as c', (join) => join.onRef('c.log', '=', 'l.id').on('c.kind', '=', kind))
    .select(['l.id as log', 'l.origin', 'l.device', 'l.size', next.as('next')])
    .where('l.workspace', '=', workspace)
    .where('l.size', '>', next);
  return db.selectFrom(behind.as('behind')) as never;
}

export const advance = ({ insertAll }: Tx, kind: Kind, cursors: { log: number; next: number }[]): Promise<void> =>
  insertAll(
    'cursors',
    cursors.map(({ log, next }) => ({ log, kind, next })),
    'ON CONFLICT (log, kind) DO UPDATE SET next = excluded.next',
  );

export async function cursorOf(db: TeamDb, log: number, kind: Kind): Promise<number> {
  const own = db.selectFrom('cursors').select('next').where('log', '=', log).where('kind', '=', kind);
  return (await own.executeTakeFirst())?.next ?? 0;
}
