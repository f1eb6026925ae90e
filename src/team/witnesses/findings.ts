import { z } from 'zod';
import { GatelogError } from '../../event/error.ts';
import { isoTime } from '../../outcomes/store.ts';
import { type By, seal } from '../logs/seal.ts';
import type { Store, TeamDb } from '../store/store.ts';
import { MATCH_BASES, SIGHTING_STATUSES } from '../store/witness-schema.ts';
import { lockWorkspace } from '../workspace.ts';
import { FINDINGS } from './match.ts';

const [text, number] = [z.string().nullable(), z.number().nullable()];

export const sightingPage = z.object({
  sightings: z.array(
    z.object({
      id: z.number(),
      witness: z.string(),
      time: z.string(),
      what: z.string(),
      actor: z.string(),
      target: z.string(),
      member: text,
      status: z.enum(SIGHTING_STATUSES),
      basis: z.enum(MATCH_BASES).nullable(),
      log: number.describe('With `seq`, the request that explains it or that was refused'),
      seq: number,
      acknowledger: text,
    }),
  ),
  open: z.number().describe('How many findings nobody has acknowledged'),
  next: z.number().optional(),
});
export type SightingPage = z.infer<typeof sightingPage>;

/** The newest first. */
export async function sightingsOf(
  db: TeamDb,
  workspace: string,
  { all, before, limit }: { all?: boolean; before?: number; limit: number },
): Promise<SightingPage> {
  const own = db.selectFrom('sightings').where('workspace', '=', workspace);
  const unanswered = own.where('status', 'in', FINDINGS).where('acknowledger', 'is', null);
  const rows = await (all ? own : unanswered)
    .select([
      'id',
      'witness',
      'time',
      'what',
      'actor',
      'target',
      'member',
      'status',
      'basis',
      'log',
      'seq',
      'acknowledger',
    ])
    .where('id', '<', before ?? Number.MAX_SAFE_INTEGER)
    .orderBy('id', 'desc')
    .limit(limit)
    .execute();
  const { open } = await unanswered.select(db.fn.countAll<number>().as('open')).executeTakeFirstOrThrow();
  const sightings = rows.map((row) => ({ ...row, time: isoTime(row.time) }));
  return { sightings, open, next: rows.length === limit ? rows.at(-1)?.id : undefined };
}

export function acknowledgeFinding(store: Store, workspaceId: string, id: number, by: By): Promise<void> {
  return store.transact(async (tx) => {
    const workspace = await lockWorkspace(tx, workspaceId);
    const finding = await tx.db
      .updateTable('sightings')
      .set({ acknowledger: by.actor })
      .where('id', '=', id)
      .where('workspace', '=', workspaceId)
      .where('status', 'in', FINDINGS)
      .where('acknowledger', 'is', null)
      .returning('member')
      .executeTakeFirst();
    if (!finding) throw new GatelogError('not-found', 'There is no such open finding.', 'Load the findings again.');
    if (finding.member === by.actor && !workspace.settings.selfApproval)
      throw new GatelogError('not-permitted', 'This finding is about you.', 'Ask another reviewer.');
    await seal(tx, workspace, { type: 'witness.acknowledged', fields: { sighting: id } }, by);
  });
}
