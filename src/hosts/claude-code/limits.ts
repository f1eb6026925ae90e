import type { JsonObject } from '../../event/json.ts';
import type { HookedEvent } from '../host.ts';

/** The host allows SessionEnd 1.5 seconds by default, too little for a cold start. */
const SESSION_END_SECONDS = 20;

/** What an entry of any type says about time and failure. */
export const entryLimits = ({ name, guarded }: HookedEvent): JsonObject => ({
  ...(name === 'SessionEnd' && { timeout: SESSION_END_SECONDS }),
  // On a prompt this would lock the person out.
  ...(guarded && { onFailure: 'block' }),
});
