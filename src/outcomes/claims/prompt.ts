import type { Settle } from '../../session/decider.ts';

/** The record of the person's last prompt. */
export const PROMPT = 'claims.prompt';
/** By agent, the claims that its last stop was turned back for. One that the next reply does not repeat is retracted. */
export const CHALLENGED = 'claims.challenged';

export const notePrompt: Settle = ({ state, seq }) => {
  state.set(PROMPT, '', seq);
  state.delete(CHALLENGED);
  return undefined;
};
