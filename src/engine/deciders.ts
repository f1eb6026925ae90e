import { messageOf } from '../event/error.ts';
import { watchFlows } from '../flow/watch-flows.ts';
import { guard } from '../guard/guard.ts';
import { isSqliteError } from '../ledger/sqlite.ts';
import { acts } from '../outcomes/acts.ts';
import { briefing } from '../outcomes/briefing.ts';
import { claims, claimsIn } from '../outcomes/claims/claims.ts';
import { replyCheck } from '../outcomes/claims/reply.ts';
import { NO_WORLD } from '../outcomes/claims/world.ts';
import { operations } from '../outcomes/operations/operations.ts';
import { plans } from '../outcomes/plans/plans.ts';
import { stopCount } from '../outcomes/stop.ts';
import type { Decider, Kept, Opinion, Settle, Situation, Turn, WideDecider } from '../session/decider.ts';
import { changes } from './changes/changes.ts';

const descriptions: WideDecider = async (situation, kept) =>
  situation.event.type === 'tools.listed'
    ? (await import('./descriptions.ts')).onListing(situation, situation.event, kept)
    : undefined;

const DECIDERS: Record<string, WideDecider> = {
  guard,
  flow: watchFlows,
  stopCount,
  claims,
  replyCheck,
  operations,
  acts,
  plans,
  briefing,
  changes,
  descriptions,
};

/** Those that can judge a past event: they need nothing beyond its session, and leave the machine alone. */
const PAST_DECIDERS: Record<string, Decider> = {
  guard,
  flow: watchFlows,
  stopCount,
  claims: claimsIn(() => NO_WORLD),
  replyCheck,
};

/** `fault` says why a decider has no opinion where it should have had one. */
export type Heard = Opinion & { fault?: string };

/** One decider's failure becomes a gap, and the others are still heard. A failure of storage is the engine's to handle. */
function failed(name: string, error: unknown): Heard {
  if (isSqliteError(error)) throw error;
  const records = [{ type: 'gap', fields: { cause: 'check-failed', check: name } }];
  return { fault: `its ${name} check failed (${messageOf(error)})`, records };
}

async function consult(name: string, gather: () => Promise<Settle | undefined>): Promise<(turn: Turn) => Heard> {
  try {
    const settle = await gather();
    return (turn) => {
      try {
        return settle?.(turn) ?? {};
      } catch (error) {
        return failed(name, error);
      }
    };
  } catch (error) {
    const heard = failed(name, error);
    return () => heard;
  }
}

/** Lets all deciders gather their facts side by side, and gives the step that hears them inside the transaction. */
export async function consultDeciders(situation: Situation, kept?: Kept): Promise<(turn: Turn) => Heard[]> {
  const settles = await Promise.all(
    kept
      ? Object.entries(DECIDERS).map(([name, each]) => consult(name, () => each(situation, kept)))
      : Object.entries(PAST_DECIDERS).map(([name, each]) => consult(name, () => each(situation))),
  );
  return (turn) => settles.map((settle) => settle(turn));
}
