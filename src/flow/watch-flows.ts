import type { Decider, Settle, Situation } from '../session/decider.ts';
import { onRequest } from './on-request.ts';
import { noteOwnRemotes } from './remotes.ts';

/** A hook's own process handles one event, so it loads the scanners only for an event that has something to scan. */
function react(situation: Situation): Promise<Settle | undefined> | undefined {
  const { event } = situation;
  switch (event.type) {
    case 'prompt.submitted':
      return import('./on-prompt.ts').then(({ onPrompt }) => onPrompt(situation, event.text));
    case 'task.notified':
      // The host's own "task … completed" reads like a planted announcement of a next task.
      return import('./on-content.ts').then(({ onContent }) =>
        onContent(situation, { output: event.report ?? event.text, replaceable: false }),
      );
    case 'tool.requested':
      return onRequest(situation, event.call);
    case 'tool.completed':
    case 'tool.failed':
      return import('./on-result.ts').then(({ onResult }) => onResult(situation, event));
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
