import { GatelogError } from '../../event/error.ts';
import { type Answer, keptNote } from '../../guard/reviews.ts';
import { holdsGuard } from '../access/members.ts';
import { storable } from '../logs/indexable.ts';
import { seal } from '../logs/seal.ts';
import type { Store, TeamDb } from '../store/store.ts';
import type { MemberRow, TeamReviewRow } from '../store/tables.ts';
import type { Workspace } from '../workspace.ts';

/** Why a member may not give this answer, if they may not. */
export function objection(
  review: Pick<TeamReviewRow, 'guards' | 'member'>,
  member: MemberRow,
  { settings }: Workspace,
  status: Answer['status'],
): string | undefined {
  if (member.role === 'viewer') return 'A viewer decides nothing.';
  const lacking = (JSON.parse(review.guards ?? '[]') as string[]).find((guard) => !holdsGuard(member, guard));
  if (lacking !== undefined)
    return `This is for "${lacking}" to decide, and you do not hold that role. An owner gives roles under Members.`;
  const isOwn = status === 'approved' && review.member === member.id && !settings.selfApproval;
  return isOwn ? 'Nobody approves a crossing of their own, unless an owner allows that under Workspace.' : undefined;
}

export async function objectionsTo(
  db: TeamDb,
  workspace: Workspace,
  member: MemberRow,
  id: string,
): Promise<Partial<Record<Answer['status'], string>>> {
  const review = await db
    .selectFrom('reviews')
    .select(['guards', 'member'])
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  return {
    approved: objection(review, member, workspace, 'approved'),
    rejected: objection(review, member, workspace, 'rejected'),
  };
}

/** The review is in one of the workspace's logs. Its text goes with the answer, unless details are on. */
export async function decideTeamReview(
  store: Store,
  workspace: Workspace,
  member: MemberRow,
  id: string,
  answer: Answer,
): Promise<void> {
  const { status, actor, note } = answer;
  const erased = await store.transact(async (tx) => {
    const review = await tx.db
      .updateTable('reviews')
      .set({ id })
      .where('id', '=', id)
      .returningAll()
      .executeTakeFirstOrThrow();
    const refusal = objection(review, member, workspace, status);
    if (refusal) throw new GatelogError('not-permitted', refusal, 'Ask another reviewer.');
    if (review.status !== 'open') {
      throw new GatelogError('conflict', `Review ${id} is already ${review.status}.`, 'Load the reviews again.');
    }
    const kept = keptNote(note);
    const shown = workspace.settings.details ? review.shown : null;
    const decided = { status, decided: Date.now(), decider: actor, note: kept && storable(kept, kept.length), shown };
    await tx.db.updateTable('reviews').set(decided).where('id', '=', id).execute();
    await seal(
      tx,
      workspace,
      { type: `review.${status}`, fields: { review: id, of: review.log }, content: { note } },
      answer,
    );
    return shown !== review.shown;
  });
  if (erased) await store.scrub();
}
