import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { ifPossible } from '../../system/attempt.ts';
import { cleanEnvironment } from '../../system/programs.ts';
import { barred, MAX_BYTES, outage } from './reader.ts';

export interface Ended {
  status: number;
  stdout: string;
  stderr: string;
}

interface Run {
  cwd?: string;
  env?: Record<string, string | undefined>;
  input?: string;
  signal: AbortSignal;
}

/** Runs a program with no shell. It and all that it started end with the signal, or past the limit of output. */
export async function runProgram([program = '', ...args]: string[], { cwd, env, input, signal }: Run): Promise<Ended> {
  const detached = process.platform !== 'win32';
  const child = spawn(program, args, { cwd, env: { ...cleanEnvironment(), ...env }, detached, windowsHide: true });
  const overflow = new AbortController();
  let size = 0;
  const [stdout = [], stderr = []] = [child.stdout, child.stderr].map((stream) => {
    const chunks: Buffer[] = [];
    stream.on('data', (chunk: Buffer) => {
      size += chunk.length;
      if (size > MAX_BYTES) overflow.abort();
      else chunks.push(chunk);
    });
    return chunks;
  });
  // A program that exits without reading its input has its say through the exit status.
  child.stdin.on('error', () => undefined).end(input);
  try {
    const [status] = await once(child, 'close', { signal: AbortSignal.any([signal, overflow.signal]) });
    if (status === null) throw outage('The program was ended by a signal.');
    const decode = (chunks: Buffer[]): string => new TextDecoder().decode(Buffer.concat(chunks));
    return { status, stdout: decode(stdout), stderr: decode(stderr) };
  } catch (error) {
    const { pid } = child;
    if (pid === undefined) throw barred('The program cannot be started, or its folder is gone.');
    ifPossible(() => process.kill(detached ? -pid : pid, 'SIGKILL'));
    for (const stream of [child.stdout, child.stderr]) stream.destroy();
    throw overflow.signal.aborted ? barred('The output is larger than 4 MB.') : error;
  }
}
