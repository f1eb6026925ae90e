import type { Event } from '../event/event.ts';
import type { Decider, Opinion } from '../session/decider.ts';
import type { State } from '../session/state.ts';

const MAX_BLOCKS = 2;
const KIND = 'stop.blocks';

/** Why an agent should not stop yet. */
export interface Objection {
  rule: string;
  /** What is wrong and what to do about it, for the agent. */
  reason: string;
  /** What is wrong, for the person, should the agent not put it right. */
  summary: string;
}

/** `seq` is the stop that was last counted, so that several objections to one stop are one block. */
type Count = { blocks: number; seq: number };

/**
 * Turns a stop back, at most twice a prompt for each agent; after that, tells the person and seals `stop.unresolved`.
 * The count is Gatelog's own, since a host's starts again at every tool call. Every check of a stop goes through here.
 */
export function objectToStop(state: State, seq: number, event: Event, objection: Objection): Opinion {
  const key = `${event.prompt ?? ''}/${event.agent ?? ''}`;
  const last = state.get<Count>(KIND, key);
  const blocks = last?.seq === seq ? last.blocks : (last?.blocks ?? 0) + 1;
  state.set(KIND, key, { blocks, seq });
  const { rule, reason, summary } = objection;
  if (blocks <= MAX_BLOCKS) return { block: { rule, reason } };
  return {
    toPerson: `Gatelog turned the agent back twice and now lets it stop. This still stands: ${summary}`,
    records: [{ type: 'stop.unresolved', fields: { rules: [rule], reply: seq } }],
  };
}

/** Starts the count again when the person speaks, for hosts that give prompts no id. */
export const stopCount: Decider = async ({ event }) =>
  event.type === 'prompt.submitted' ? ({ state }) => void state.delete(KIND) : undefined;
