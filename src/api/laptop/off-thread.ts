import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { type ErrorCode, GatelogError } from '../../event/error.ts';
import { packageFolder } from '../../system/build.ts';
import { lowerSession, WHOLE_LOG } from './give-way.ts';
import type { Jobs } from './jobs.ts';

const MAX_AT_ONCE = 6;

let running = 0;

function start(name: keyof Jobs, args: unknown[]): Worker {
  if (running >= MAX_AT_ONCE) throw new GatelogError('too-many', 'The console is busy.', 'Try again in a moment.');
  const entry = join(packageFolder(), 'lib', 'console-worker.cjs');
  const worker = new Worker(entry, { workerData: { name, args }, stdout: true });
  running++;
  if (WHOLE_LOG.includes(name)) worker.once('exit', lowerSession());
  return worker.once('exit', () => running--);
}

async function resultOf<Value>(worker: Worker): Promise<Value> {
  const [{ value, failure }] = await once(worker, 'message');
  if (failure) throw new GatelogError(...(failure as [ErrorCode, string, string]));
  return value;
}

/** Runs a job in a thread of its own, so that requests are answered meanwhile. */
export async function offThread<Name extends keyof Jobs>(
  name: Name,
  ...args: Parameters<Jobs[Name]>
): Promise<Awaited<ReturnType<Jobs[Name]>>> {
  const worker = start(name, args);
  return resultOf<Awaited<ReturnType<Jobs[Name]>>>(worker).finally(() => worker.terminate());
}

/** The same, for a job that writes. It ends when its reader leaves. */
export async function* streamOffThread<Name extends keyof Jobs>(
  name: Name,
  ...args: Parameters<Jobs[Name]>
): AsyncGenerator<Uint8Array> {
  const worker = start(name, args);
  const failure = resultOf(worker).catch((error: unknown) => error);
  try {
    yield* worker.stdout;
    if (await failure) throw await failure;
  } finally {
    await worker.terminate();
  }
}
