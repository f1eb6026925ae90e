import { exec } from 'node:child_process';
import type { JsonObject } from '../event/json.ts';

const TIMEOUT_MS = 30_000;

/** Runs an installed hook's command line as a host would. */
export function runHook(
  command: string,
  payload: JsonObject,
  env: NodeJS.ProcessEnv = process.env,
): Promise<{ stdout: string; stderr: string }> {
  return new Promise((resolve) => {
    const child = exec(command, { env, timeout: TIMEOUT_MS }, (_error, stdout, stderr) => resolve({ stdout, stderr }));
    // A hook that cannot start says so on stderr.
    child.stdin?.on('error', () => undefined).end(JSON.stringify(payload));
  });
}
