import { exec } from 'node:child_process';
import { asObject, asText, type JsonObject } from '../event/json.ts';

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

/** Sends a payload to an installed http hook as a host would. */
export async function postHook(entry: JsonObject, payload: JsonObject): Promise<{ stdout: string; stderr: string }> {
  const url = asText(entry.url) ?? '';
  const headers = {
    'content-type': 'application/json',
    authorization: asText(asObject(entry.headers).Authorization) ?? '',
  };
  const [body, signal] = [JSON.stringify(payload), AbortSignal.timeout(TIMEOUT_MS)];
  try {
    const response = await fetch(url, { method: 'POST', headers, body, signal, redirect: 'error' });
    return {
      stdout: await response.text(),
      stderr: response.ok ? '' : `${url} answered with status ${response.status}.`,
    };
  } catch {
    return { stdout: '', stderr: `Nothing answers at ${url}.` };
  }
}
