import { setTimeout as sleep } from 'node:timers/promises';
import type { Decision } from '../event/decision.ts';
import type { Event } from '../event/event.ts';
import { ifPossible } from '../system/attempt.ts';
import type { Engine } from './engine.ts';

const POLL_MS = 100;
const SERVER_POLL_MS = 1000;

function isAnswered({ keeper }: Engine, review: string): boolean {
  const sql = "SELECT 1 FROM reviews WHERE id = ? AND status <> 'open'";
  return ifPossible(() => keeper.current?.db.get(sql, review)) !== undefined;
}

/**
 * Waits for the person's answer to a held call, then decides the call afresh, as if the agent had tried again. That
 * spends an approval once, and under the policy as it stands by then. If nobody answers, the refusal stands.
 * `isAwaited` keeps an approval from being spent on a call that the host has given up.
 */
export async function awaitAnswer(
  engine: Engine,
  event: Event,
  held: Decision,
  isAwaited: () => boolean,
): Promise<Decision> {
  await engine.keeper.checkpoint();
  const started = performance.now();
  const waitMs = Math.min((held.wait?.until ?? 0) - Date.now(), event.patienceMs ?? 0);
  const left = (): number => Math.round(waitMs - (performance.now() - started));
  let decision = held;
  while (decision.wait && left() > 0 && isAwaited()) {
    const { review, atServer } = decision.wait;
    const isOver = atServer ? await engine.team.isAnswered(review) : isAnswered(engine, review);
    if (isOver && isAwaited()) decision = await engine.handle({ ...event, patienceMs: left() });
    else await sleep(atServer ? SERVER_POLL_MS : POLL_MS);
  }
  return decision;
}
