import { runInNewContext } from 'node:vm';

const DEADLINE_MS = 700;

/** Only `vm` can interrupt synchronous code, such as a parser or a regular expression. It isolates nothing here. */
export function underDeadline(work: () => void): boolean {
  try {
    runInNewContext('work()', { work }, { timeout: DEADLINE_MS });
    return true;
  } catch (error) {
    // The error is made in the new context, so it is no instance of our `Error`.
    if (Object(error).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT') return false;
    throw error;
  }
}
