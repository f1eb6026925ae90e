import type { Decider, Settle, Situation } from '../session/decider.ts';
import { onContent } from './on-content.ts';
import { onPrompt } from './on-prompt.ts';
import { onRequest } from './on-request.ts';
import { onResult } from './on-result.ts';
import { noteOwnRemotes } from './remotes.ts';

function react(situation: Situation): Promise<Settle | undefined> | undefined {
  const { event } = situation;
  switch (event.type) {
    case 'prompt.submitted':
      return onPrompt(situation, event.text);
    case 'task.notified':
      return onContent(situation, { output: event.text, replaceable: false });
    case 'tool.requested':
      return onRequest(situation, event.call);
    case 'tool.completed':
    case 'tool.failed':
      return onResult(situation, event);
    default:
      return undefined;
  }
}

/** Watches what enters a session, and stops a call where it would carry a secret out or act for a stranger. */
export const watchFlows: Decider = async (situation) => {
  const reaction = react(situation);
  if (!reaction) return undefined;
  const [settle, noteRemotes] = await Promise.all([reaction, noteOwnRemotes(situation)]);
  return (turn) => {
    noteRemotes?.(turn.state);
    return settle?.(turn);
  };
};
