// Hooks come before work on the whole log.
import { readFileSync, writeFileSync } from 'node:fs';
import { constants, setPriority } from 'node:os';
import { codeOf } from '../../event/error.ts';
import { ifPossible } from '../../system/attempt.ts';
import type { Jobs } from './jobs.ts';

const { PRIORITY_BELOW_NORMAL, PRIORITY_NORMAL } = constants.priority;
/** Linux takes ten changes of a session's priority a second. */
const AGAIN_MS = 150;

export const WHOLE_LOG: readonly (keyof Jobs)[] = ['verify', 'replay', 'export'];

/** On Linux this lowers the one thread, and elsewhere the console's whole process. */
export const lowerThread = (): void => ifPossible(() => setPriority(PRIORITY_BELOW_NORMAL));

/** A server in the foreground shares its session with the person's terminal, which must be left as it is. */
function leadsSession(): boolean {
  const stat = ifPossible(() => readFileSync('/proc/self/stat', 'utf8')) ?? '';
  const [_state, _parent, _group, session] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  return Number(session) === process.pid;
}

let lowering = 0;

function setSessionPriority(): void {
  try {
    writeFileSync('/proc/self/autogroup', String(lowering > 0 ? PRIORITY_BELOW_NORMAL : PRIORITY_NORMAL));
  } catch (error) {
    // Any other failure means that this kernel does not group by session.
    if (codeOf(error) === 'EAGAIN') setTimeout(setSessionPriority, AGAIN_MS).unref();
  }
}

/**
 * Linux may share a core out between sessions first, and a thread's priority then counts only within its own. So the
 * server's session is lowered too, until the function that this gives is called.
 */
export function lowerSession(): () => void {
  const change = (by: number): void => {
    lowering += by;
    if (leadsSession()) setSessionPriority();
  };
  change(1);
  return () => change(-1);
}
