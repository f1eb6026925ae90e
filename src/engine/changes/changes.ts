import type { Kept, Settle, Situation, WideDecider } from '../../session/decider.ts';
import { branchOf, findRepository } from '../../system/repository.ts';
import { afterCall, beforeCall } from './around-call.ts';
import { endTask, suspect, suspectsIn } from './causes.ts';
import { TREES } from './known.ts';

/** Without a `scanning`, it only notes the branch. */
async function atTurn(situation: Situation, kept: Kept, scanning?: 'quiet' | 'full'): Promise<Settle> {
  const repository = findRepository(situation.event.cwd);
  const details = { branch: repository && branchOf(repository) };
  const settle = scanning && (await (await import('./scan.ts')).scan(situation, kept, scanning === 'quiet'));
  return (turn) => ({ ...settle?.(turn), details });
}

/** Seals each change to a file and each commit, with the call that made it. It never stops anything. */
export const changes: WideDecider = async (situation, kept) => {
  const { event, state } = situation;
  if (event.session === '') return undefined;
  switch (event.type) {
    case 'session.started':
      return atTurn(situation, kept, event.source === 'compact' ? undefined : 'quiet');
    case 'prompt.submitted':
      return atTurn(situation, kept, state.list(TREES).length === 0 ? 'quiet' : undefined);
    case 'tool.requested':
      return beforeCall(situation, event.call, kept);
    case 'tool.completed':
    case 'tool.failed': {
      const [remember, settle] = [suspect(situation, event), afterCall(situation, event)];
      return (turn) => {
        remember?.(turn);
        return settle?.(turn);
      };
    }
    case 'task.notified':
      return event.status === undefined ? undefined : (turn) => void endTask(turn.state, event.task);
    case 'reply.finished':
    case 'reply.failed':
      return atTurn(situation, kept, 'full');
    case 'session.ended':
      // A turn that the person interrupts has no stop.
      return suspectsIn(state).length > 0 ? atTurn(situation, kept, 'full') : undefined;
    default:
      return undefined;
  }
};
