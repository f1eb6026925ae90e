import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';

export type Env = Record<string, string | undefined>;

export interface RunOptions {
  cwd?: string;
  /** Added to the machine's environment; `undefined` removes a variable. */
  env?: Env;
  input?: string | Uint8Array;
  timeoutMs?: number;
}

export interface Finished {
  /** Null when a signal ended the process. */
  status: number | null;
  stdout: string;
  stderr: string;
}

export interface Running {
  child: ChildProcessWithoutNullStreams;
  /** What it has printed so far. */
  output: { stdout: string; stderr: string };
  finished: Promise<Finished>;
}

/** Starts a program with exactly the environment given, and leaves its input open. */
export function start(program: string, args: string[], { cwd, env = {}, timeoutMs = 90_000 }: RunOptions): Running {
  const child = spawn(program, args, { cwd, env, timeout: timeoutMs, killSignal: 'SIGKILL' });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text: string) => {
      output[name] += text;
    });
  }
  // A program may exit before it has read all of its input.
  child.stdin.on('error', () => {});
  return { child, output, finished: once(child, 'close').then(([status]) => ({ status, ...output })) };
}

/** The output of a program that had to succeed. */
export function outputOf({ status, stdout, stderr }: Finished, what: string): string {
  if (status !== 0) throw new Error(`${what} ended with status ${status}:\n${stdout}${stderr}`);
  return stdout;
}

export function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}
